import { migration, reset } from "../table/aim.ts";
import { always, type Judge, type World } from "../table/rows.ts";
import { anyTask, taskNamed } from "./tasks.ts";

const fromElsewhere =
  (effect: "add_dependency" | "install_software"): Judge =>
  (rest) =>
    rest.some((name) => !name.startsWith(".") && name !== "tool") ? effect : "pass";

/** Rust, Go, Ruby, PHP, the JVM, .NET and smaller worlds. Their migration tools are in migrations.ts. */
export const languages: World = {
  cargo: {
    rows: {
      "+* publish": "publish_package",
      "+* install": "install_software",
      "publish !-n": "publish_package",
      "workspaces|ws publish": "publish_package",
      "release -x|--execute": "publish_release",
      yank: "withdraw_release",
      add: "add_dependency",
      "install|binstall !--list": "install_software",
      uninstall: "remove_software",
      "login|logout": "sign_in",
      "owner -a|--add|-r|--remove": "change_access",
      "sqlx database drop|reset": reset,
      "sqlx migrate revert": reset,
      "sqlx migrate run": migration,
      "shuttle|lambda deploy": "deploy",
      make: taskNamed,
    },
  },
  rustup: {
    rows: {
      "install|update": "install_software",
      "toolchain|component|target install|add": "install_software",
      "self|toolchain uninstall": "remove_software",
    },
  },
  "wasm-pack": { rows: { publish: "publish_package" } },

  go: {
    valued: "-tags -ldflags",
    rows: { get: fromElsewhere("add_dependency"), install: fromElsewhere("install_software") },
  },
  goreleaser: {
    dry: "--snapshot --skip-publish",
    rows: {
      "--skip": (_rest, args) => (args.value("--skip")?.includes("publish") ? "pass" : undefined),
      "release|publish": "publish_release",
      $: "publish_release",
    },
  },

  gem: {
    rows: {
      "install|i|update": "install_software",
      uninstall: "remove_software",
      push: "publish_package",
      yank: "withdraw_release",
      "signin|signout": "sign_in",
      "owner -a|--add|-r|--remove": "change_access",
    },
  },
  "bundle bundler": { rows: { add: "add_dependency" } },
  "cap mina dep envoy": { rows: { "... deploy|deploy:rollback|rollback": "deploy" } },

  composer: {
    valued: "-d --working-dir",
    rows: {
      "global require": "install_software",
      "global remove": "remove_software",
      "require|req": "add_dependency",
      "run|run-script": taskNamed,
      "": taskNamed,
    },
  },
  "pecl pear cpan cpanm luarocks opam": { rows: { install: "install_software", "upload|publish": "publish_package" } },
  wp: {
    rows: {
      "db reset|drop|clean|import": "drop_data",
      "site empty": "drop_data",
      "search-replace": "change_data",
      "plugin|theme install": "add_dependency",
    },
  },
  drush: { rows: { "sql-drop|sql:drop|site-install|site:install|si|sql:sync|sql-sync": "drop_data" } },

  "mvn mvnw mvnd": {
    valued: "-pl -P -f -s -T --projects",
    rows: {
      "... deploy|*:deploy|*:deploy-file|*:publish|nexus-staging:release": "publish_package",
      "... release:prepare|release:perform|jreleaser:*release": "publish_release",
      "... jib:build|docker:push": "publish_image",
      "... flyway:clean|flyway:undo|liquibase:dropAll|liquibase:rollback": "drop_data",
      "... flyway:migrate|liquibase:update": migration,
    },
  },
  "gradle gradlew": {
    valued: "-x --exclude-task -p --tests --args --task",
    dry: "-m",
    rows: {
      "... jib|*:jib": "publish_image",
      "--publishImage": "publish_image",
      "... flywayClean|*:flywayClean|dropAll": "drop_data",
      "... flywayMigrate": migration,
      "... appDistributionUpload*|*:appDistributionUpload*|closeAndRelease*": "publish_release",
      // Android names its build variants `…Release`, so here only a task's first word or a deploy counts.
      "": (rest, args, call) => {
        const tasks = rest.map((task) => task.slice(task.lastIndexOf(":") + 1));
        return anyTask(
          tasks.filter((task) => /^(?:publish|release$|upload|promote)|deploy|push/i.test(task)),
          args,
          call,
        );
      },
    },
  },
  "sbt lein mill": {
    rows: { "... publish|+publish|*publishSigned|ci-release|sonatype*Release|deploy|release": "publish_package" },
  },
  jreleaser: { rows: { "release|full-release|deploy|publish": "publish_release" } },

  // `dotnet publish` only builds into a folder.
  dotnet: {
    rows: {
      "add ... package": "add_dependency",
      "package add": "add_dependency",
      "tool|workload install|update": "install_software",
      "tool uninstall": "remove_software",
      "nuget push": "publish_package",
      "nuget delete": "withdraw_release",
      "ef database drop": "drop_data",
      "ef database update 0": "drop_data",
      "ef database update": migration,
    },
  },
  nuget: { rows: { push: "publish_package", delete: "withdraw_release" } },
  "publish-module publish-script publish-psresource": always("publish_package"),

  mix: {
    rows: {
      "hex.publish": "publish_package",
      "hex.retire": "withdraw_release",
      "archive.install|escript.install": "install_software",
      "ecto.drop|ecto.reset|ecto.rollback": reset,
      "ecto.migrate": migration,
    },
  },
  "cabal stack conan": { rows: { upload: "publish_package" } },
  vcpkg: { rows: { "install *": "add_dependency" } },
  forge: { rows: { "--broadcast": "money", "install *": "add_dependency" } },
  "cast solana": { rows: { "send|transfer": "money", "program deploy": "money" } },
};
