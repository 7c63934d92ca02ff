// Each system's way of showing a notification.
import { execFile } from "node:child_process";
import { errorCode } from "../../project/files.ts";
import { notifierOn } from "../../project/programs.ts";

export type Notice = { title: string; body: string; isUrgent: boolean };

type Invocation = { program: string; args: string[]; env?: Record<string, string> };

const toast = [
  "$kind = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $kind::GetTemplateContent('ToastText02')",
  "$lines = $xml.GetElementsByTagName('text')",
  "$lines.Item(0).InnerText = $env:CHIEF_TITLE",
  "$lines.Item(1).InnerText = $env:CHIEF_BODY",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$kind::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** The text is always data, as an argument or a variable, and never part of a script. */
export function desktopCommand(platform: NodeJS.Platform, { title, body, isUrgent }: Notice): Invocation {
  const program = notifierOn(platform);
  if (platform === "darwin") {
    const script = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];
    return { program, args: [...script.flatMap((line) => ["-e", line]), "--", title, body] };
  }
  if (platform === "win32") {
    return {
      program,
      args: ["-NoProfile", "-NonInteractive", "-Command", toast],
      env: { CHIEF_TITLE: title, CHIEF_BODY: body },
    };
  }
  // notify-send undoes backslash escapes in the body, and notification servers read it as markup.
  const text = body.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return {
    program,
    args: ["--app-name=chief-of-staff", `--urgency=${isUrgent ? "critical" : "normal"}`, "--", title, text],
  };
}

export function notifyDesktop(notice: Notice): Promise<void> {
  const { program, args, env } = desktopCommand(process.platform, notice);
  return new Promise((resolve, reject) => {
    execFile(
      program,
      args,
      { env: { ...process.env, ...env }, timeout: 15_000, windowsHide: true },
      (error, _out, errors) => {
        if (!error) resolve();
        else
          reject(
            new Error(
              `${program}: ${errorCode(error) === "ENOENT" ? "not installed" : errors.trim().split("\n")[0] || `exit ${error.code ?? error.signal}`}`,
            ),
          );
      },
    );
  });
}
