import { migration, reset } from "../table/aim.ts";
import { models, sql } from "../table/queries.ts";
import type { World } from "../table/rows.ts";
import { anyTask } from "./tasks.ts";

/** The tools that frameworks use on their database. */
export const migrations: World = {
  prisma: {
    rows: {
      "migrate reset": reset,
      // Prisma empties the shadow database, so it must never be the real one.
      "migrate diff --shadow-database-url": (_rest, _args, { words }) =>
        words.slice(1).some(({ text }) => /shadow/i.test(text.replace("--shadow-database-url", "")))
          ? "pass"
          : "drop_data",
      "db push --force-reset|--accept-data-loss": reset,
      "db push": "migrate",
      "migrate deploy": "migrate",
      "migrate dev|resolve": migration,
      "db seed": migration,
      "db execute": sql(""),
    },
  },
  "drizzle-kit": { rows: { "push --force": reset, "push|push:*": "migrate", drop: "drop_data", migrate: migration } },
  "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm ace": {
    rows: {
      "*:rollback|*:down|*:undo|*:undo:all|*:revert|*:drop|*:fresh|*:refresh|*:reset|db:wipe": reset,
      "schema:sync": "migrate",
      "migrate:latest|migrate:up|db:migrate|migration:run|migration:up|seed:run|db:seed*": migration,
    },
  },
  "rails rake": {
    valued: "-e",
    dry: "-T --tasks -n",
    rows: {
      "generate|g|destroy|d|new|test|spec|routes": "pass",
      "... db:drop*|db:reset*|db:purge*|db:rollback*|db:schema:load*|db:structure:load|db:migrate:reset|db:migrate:down|db:migrate:redo|db:truncate_all|db:seed:replant":
        reset,
      "runner|r": models,
      "": anyTask,
    },
  },
  "manage.py django-admin django": {
    valued: "-c --command",
    dry: "--plan --check",
    rows: {
      "flush|reset_db|reset_schema": reset,
      "migrate * zero": reset,
      "migrate|loaddata": migration,
      "shell|shell_plus": models,
      dbshell: sql("-c", 1),
      changepassword: "change_access",
    },
  },
  alembic: { dry: "--sql", rows: { downgrade: reset, "upgrade|stamp": migration } },
  flask: { rows: { "db downgrade": reset, "db upgrade": migration } },
  artisan: {
    valued: "--execute",
    dry: "--pretend",
    rows: {
      "migrate:fresh|migrate:refresh|migrate:reset|migrate:rollback|db:wipe": reset,
      "migrate --force": "migrate",
      "migrate|db:seed": migration,
      tinker: models,
    },
  },
  "console symfony": {
    dry: "--dump-sql",
    rows: {
      "... doctrine:*:drop|d:d:d": reset,
      "... doctrine:fixtures:load !--append": reset,
      "... doctrine:schema:update --force": "migrate",
      "... doctrine:migrations:migrate": migration,
    },
  },
  "flyway liquibase": {
    rows: { "... *sql": "pass", "... clean|undo|dropAll|drop-all|rollback*": reset, "... migrate|update": migration },
  },
  "migrate goose dbmate sqlx diesel sea-orm-cli node-pg-migrate db-migrate phinx sqitch aerich": {
    rows: {
      "... create|new|add|generate": "pass",
      "... down|down-to|drop|reset|rollback|revert|redo|fresh|refresh|downgrade": reset,
      "... up|run|migrate|deploy|upgrade": migration,
    },
  },
  hasura: { rows: { "migrate|metadata apply": migration, "metadata clear": reset, deploy: "deploy" } },
  dbt: { rows: { "run|build|seed|snapshot": migration } },
};
