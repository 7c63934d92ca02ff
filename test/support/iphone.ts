// A model of ntfy's iOS app, from its source (binwiederhier/ntfy-ios). It reads a topic of the real server.
//
// - NotificationContent.swift: a message with actions registers them as the one category that all such messages share.
// - AppDelegate.swift: a notification's button opens the topic, and is looked up by id among that message's own
//   actions.
// - NotificationRowView.swift: each row of the topic has its own buttons, and a press changes nothing on the screen.
// - Nothing reads a sequence id. An event that clears becomes a row without text.

export function iphoneOn(ntfy, topic: string) {
  const rows = () => ntfy.events(topic);
  const notifications = async () => (await rows()).filter((it) => it.event === "message");

  /** What a long press on a notification offers. */
  async function buttonsOn(notification) {
    const latest = (await notifications()).findLast((it) => it.actions);
    return notification.actions ? latest.actions : [];
  }

  return {
    rows,
    notifications,
    labelsOn: async (notification) => (await buttonsOn(notification)).map((it) => it.label),
    /** Returns whether anything was sent. The app opens either way. */
    async pressOnNotification(notification, label: string) {
      const { id } = (await buttonsOn(notification)).find((it) => it.label === label);
      const own = notification.actions.find((it) => it.id === id);
      if (own) await ntfy.press(notification, own.label);
      return own !== undefined;
    },
    pressInApp: ntfy.press,
  };
}
