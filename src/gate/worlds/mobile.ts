import type { Judge, World } from "../table/rows.ts";
import { anyTask } from "./tasks.ts";

const lane: Judge = (rest, args, call) =>
  anyTask(
    rest.filter((word) => !word.includes(":")),
    args,
    call,
  );

export const mobile: World = {
  fastlane: {
    rows: {
      "action|actions|lanes|list": "pass",
      "... download*|init|list|builds": "pass",
      "... nuke": "change_access",
      "match !--readonly": "change_access",
      "... deliver|pilot|supply|beta|alpha|internal|testflight|appstore|app_store|playstore|production|distribute|upload_*|submit*":
        "publish_release",
      add_plugin: "add_dependency",
      "": lane,
    },
  },
  "eas eas-cli": {
    rows: {
      "build --auto-submit": "publish_release",
      "build !--local": "run_workflow",
      "submit|update|update:republish|update:rollback|update:roll-back-to-embedded|metadata:push|channel:edit":
        "publish_release",
      deploy: "deploy",
      "workflow:run": "run_workflow",
      "secret:create|secret:delete|secret:push|env:create|env:update|env:delete|env:push|env:set": "change_secret",
      "*:delete": "delete_online",
      "login|logout": "sign_in",
    },
  },
  expo: {
    rows: { "install * !--check": "add_dependency", "publish|upload:*": "publish_release", "login|logout": "sign_in" },
  },
  "flutter dart": {
    rows: {
      "... pub publish !-n": "publish_package",
      "pub add": "add_dependency",
      "pub global activate": "install_software",
      upgrade: "install_software",
    },
  },
  pod: {
    rows: {
      "trunk|repo push": "publish_package",
      "trunk delete|deprecate": "withdraw_release",
      "trunk register|add-owner": "change_access",
    },
  },
  swift: { rows: { "package add-dependency": "add_dependency", "package-registry publish": "publish_package" } },
  "cordova ionic": { rows: { "... plugin add": "add_dependency" } },
  "shorebird appcenter code-push": { rows: { "... release|release-react|patch|promote": "publish_release" } },
  altool: { rows: { "--upload-app|--upload-package|--notarize-app": "publish_release" } },
  notarytool: { rows: { submit: "upload" } },
  "xcode-select": { rows: { "--install": "install_software" } },
  sdkmanager: { rows: { "--uninstall": "remove_software", "* !--list": "install_software" } },
  simctl: { rows: { "erase|delete all": "erase_device" } },
  fastboot: { rows: { "flash|flashall|erase|format": "erase_device", "-w": "erase_device" } },
  adb: { valued: "-s", rows: { "shell pm clear": "erase_device", uninstall: "erase_device" } },
};
