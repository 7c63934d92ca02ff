import { always, onServer, type World } from "../table/rows.ts";

/** The machine's own software, settings and users. */
export const system: World = {
  "apt apt-get aptitude dnf yum microdnf zypper apk snap flatpak port pkg": {
    valued: "-o -t",
    dry: "-s --simulate --assumeno --print-uris",
    rows: {
      "install|in|add|reinstall|upgrade|dist-upgrade|full-upgrade|build-dep|groupinstall": "install_software",
      "remove|purge|autoremove|erase|del|uninstall": "remove_software",
    },
  },
  "brew winget choco scoop mas": {
    dry: "-n --noop",
    rows: {
      "bundle check|list|dump": "pass",
      "install|reinstall|bundle": "install_software",
      "upgrade !--include-unknown": "install_software",
      "tap *": "install_software",
      "uninstall|remove|rm": "remove_software",
      push: "publish_package",
    },
  },
  "pacman yay paru": {
    rows: { "-R": "remove_software", "-S !-s|-i|-l|-p": "install_software", "-U": "install_software" },
  },
  "dpkg rpm": {
    dry: "-q --query",
    rows: { "-i|--install|-U": "install_software", "-r|--remove|-P|--purge|-e": "remove_software" },
  },
  "nix-env": { rows: { "-i|--install": "install_software", "-e|--uninstall": "remove_software" } },
  nix: { rows: { "profile install|add": "install_software" } },
  "asdf mise pyenv rbenv sdk ghcup goenv rvm tfenv": {
    dry: "-l --list",
    rows: { "install|use *": "install_software", "plugin add": "install_software", uninstall: "remove_software" },
  },
  "code cursor codium": {
    rows: { "--install-extension": "install_software", "--uninstall-extension": "remove_software" },
  },
  softwareupdate: { rows: { "-i|--install|--install-rosetta": "install_software" } },
  "installer msiexec add-apt-repository install-module install-package install-script install-psresource add-appxpackage":
    always("install_software"),
  "uninstall-module uninstall-package remove-appxpackage": always("remove_software"),

  systemctl: {
    rows: {
      "start|stop|restart|reload|enable|disable|mask": onServer("change_server"),
      "enable|disable|mask|reboot|poweroff": "change_system",
    },
  },
  "service supervisorctl": { rows: { "... start|stop|restart|reload": onServer("change_server") } },
  nginx: { rows: { "-s": onServer("change_server") } },
  "shutdown reboot poweroff halt restart-computer stop-computer": always("change_system"),
  crontab: { rows: { "-r": "delete_irreplaceable", "!-l": "change_system" } },
  launchctl: { rows: { "load|unload|bootstrap|bootout": "change_system" } },
  ufw: { rows: { "enable|disable|allow|deny|delete|reset": "change_system" } },
  reg: { rows: { "add|delete|import": "change_system" } },

  "useradd userdel usermod adduser deluser passwd chpasswd new-localuser remove-localuser": always("change_access"),
  security: { rows: { "add-*|delete-*": "change_secret" } },
  gpg: {
    rows: {
      "--delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key": "delete_irreplaceable",
      "--send-keys": "upload",
    },
  },

  "mkfs mkfs.ext4 mkfs.ext3 mkfs.xfs mkfs.btrfs mkfs.vfat mkfs.fat wipefs blkdiscard lvremove format-volume clear-disk":
    always("erase_device"),
  diskutil: { rows: { "erase*|zeroDisk|partitionDisk|reformat|secureErase": "erase_device" } },
  "zfs zpool": { dry: "-n", rows: { "destroy|rollback": "erase_device" } },
  "diskpart format.com remove-partition initialize-disk": always("erase_device"),
  format: { rows: { "*:": "erase_device" } },
  "parted cryptsetup": { rows: { "... mklabel|rm|luksFormat|luksErase|erase": "erase_device" } },
  sgdisk: { rows: { "-Z|--zap-all|--zap|--clear|--delete": "erase_device" } },
  "iptables ip6tables": { rows: { "-F|--flush|-P|-A|-I|-D": "change_system" } },
  "tmutil vssadmin": { rows: { "delete*": "delete_irreplaceable" } },
  "clear-recyclebin trash-empty": always("delete_irreplaceable"),
};
