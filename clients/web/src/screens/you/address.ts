/** The player's e-mail address, and the links in its mails. */
import { useSignal } from "@preact/signals";
import { ask } from "../../state/question";
import { useRead } from "../../state/read";
import { send } from "../../state/send";
import { client, me } from "../../state/service";
import { chosenLanguage, language, t } from "../../words/t";

export type MailLink = { what: "confirm" | "stop"; token: string };

export const useEmail = () => useRead("email", () => client.get("/v1/me/email", {})).data;

export function setAddress(address: string) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return send("put", "/v1/me/email", {}, { address, language: language.value, time_zone });
}

/** Only a choice changes the language of mails. A second device's own language does not. */
export function chooseLanguage(choice: typeof chosenLanguage.value): void {
  chosenLanguage.value = choice;
  if (me.value) send("patch", "/v1/me", {}, { language: language.value }).catch(() => {});
}

export function removeAddress() {
  ask({ action: t("email.remove"), consequence: t("email.remove.means") }, () =>
    send("delete", "/v1/me/email", {}),
  );
}

export function useCodeByMail() {
  const isSent = useSignal(false);
  const mail = async (address: string) => {
    await send("post", "/v1/auth/email", {}, { address });
    isSent.value = true;
  };
  return { isSent: isSent.value, mail };
}

export function useMailLink({ what, token }: MailLink) {
  const isDone = useSignal(false);
  const follow = async () => {
    if (what === "confirm") await send("post", "/v1/auth/email/confirm", {}, { token });
    else await send("post", "/v1/auth/email/unsubscribe", { token });
    isDone.value = true;
  };
  return { isDone: isDone.value, follow };
}
