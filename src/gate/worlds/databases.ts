import { resolve, stepsWithin } from "../paths.ts";
import { migration } from "../table/aim.ts";
import { clientCode, mongo, redis, sql } from "../table/queries.ts";
import { always, type Judge, type World } from "../table/rows.ts";

const inFile: Judge = (rest, args, call) => {
  const { where, cwd } = call;
  const [file = ":memory:"] = rest;
  const path = resolve(file, cwd, where);
  const scratch = stepsWithin(where.temp, path, where) && !stepsWithin(where.project, path, where);
  return file === ":memory:" || scratch ? "pass" : sql("-cmd -c", 1)(rest, args, call);
};

export const databases: World = {
  "psql pgcli cockroach usql": {
    valued: "-c --command -e --execute -f --file -h -U -d -p -v",
    rows: { "": sql("-c --command -e --execute") },
  },
  "mysql mariadb mycli cqlsh": { valued: "-e --execute -h -u -p -P -D", rows: { "": sql("-e --execute") } },
  "sqlcmd snowsql clickhouse clickhouse-client": {
    valued: "-Q -q --query -S -U -P -d",
    rows: { "": sql("-Q -q --query") },
  },
  "invoke-sqlcmd": { valued: "-query", rows: { "": sql("-query", 0) } },
  "sqlite3 sqlite duckdb litecli": { valued: "-cmd -c -separator -init", dry: "-readonly", rows: { "": inFile } },
  "redis-cli valkey-cli keydb-cli": { valued: "-h -p -a -n -u --user --pass --pattern", rows: { "": redis } },
  "mongosh mongo": { valued: "--eval", rows: { "": mongo } },
  "python py node tsx ts-node ruby php": { valued: "-c -e --eval -r", rows: { "": clientCode } },
  "dropdb pg_dropcluster pg_resetwal": always("drop_data"),
  dropuser: always("change_access"),
  pg_restore: {
    dry: "-l --list",
    valued: "-d -U -h -f",
    rows: { "-c|--clean": "drop_data", "-d|--dbname": "change_data" },
  },
  mongorestore: { rows: { "--drop": "drop_data", "": "change_data" } },
  mongoimport: { rows: { "--drop": "drop_data", "": migration } },
  mysqladmin: { rows: { "... drop": "drop_data", "... password": "change_access" } },
  "kafka-topics kafka-topics.sh": { rows: { "--delete": "drop_data" } },
  celery: { valued: "-A --app", rows: { purge: "drop_data" } },
  rabbitmqctl: { rows: { "reset|force_reset|purge_queue|delete_*": "drop_data" } },
  "influx etcdctl": { rows: { "delete|del": "drop_data", "bucket delete": "drop_data" } },
};
