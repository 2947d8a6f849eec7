/** The player's own account: its name, its keys and its devices. */
import { useSignal } from "@preact/signals";
import type { Schemas } from "pokerdice-sdk";
import { useEdits } from "../../state/edits";
import { flash } from "../../state/flash";
import { ask, confirm } from "../../state/question";
import { ONCE, useRead } from "../../state/read";
import { send } from "../../state/send";
import { client, leave } from "../../state/service";
import { changed } from "../../state/stale";
import { t } from "../../words/t";

const readProfile = () => client.get("/v1/me", {});

export const useProfile = () => useRead("me", readProfile, { ...ONCE, keep: true });

export function useName(profile: Schemas["OwnView"]) {
  const name = useEdits(profile.name ?? "");
  const save = async () => {
    // The name on the screen may be an old one, so it is sent only if it was edited here.
    if (name.value !== profile.name) await send("patch", "/v1/me", {}, { name: name.value });
    else await changed();
    name.forget();
    flash(t("saved"));
  };
  return { name, save };
}

export function deleteAccount(): void {
  ask({ action: t("you.delete"), consequence: t("you.delete.means") }, () =>
    leave(() => send("delete", "/v1/me", {}).then(() => client.session.forget())),
  );
}

/** The old code works until the player has saved the new one, or said that it is kept. */
export function useRecoveryCode() {
  const profile = useProfile().data;
  const prepared = useSignal<{ code: string; confirm: () => Promise<void> } | null>(null);
  const isInForce = useSignal(false);
  const prepare = async () => (prepared.value = await client.account.prepareRecoveryCode());
  const discard = () => {
    prepared.value = null;
    isInForce.value = false;
    void changed();
  };
  const keep = async () => {
    await prepared.value?.confirm();
    discard();
    flash(t("recovery.kept"));
  };
  // Whoever has saved or copied it believes that it works, however they then leave the sheet.
  const putInForce = async () => {
    await prepared.value?.confirm();
    isInForce.value = true;
  };
  const renew = () =>
    ask({ action: t("recovery.renew"), consequence: t("recovery.voids") }, prepare);
  const make = profile?.has_recovery_code ? renew : prepare;
  return {
    profile,
    code: prepared.value?.code,
    isInForce: isInForce.value,
    make,
    putInForce,
    keep,
    discard,
  };
}

async function readKeys() {
  const [profile, { items }, email] = await Promise.all([
    readProfile(),
    client.get("/v1/me/sessions", {}),
    client.get("/v1/me/email", {}),
  ]);
  return { profile, sessions: items, email };
}

type Keys = Awaited<ReturnType<typeof readKeys>>;

export const useKeys = () => useRead("keys", readKeys);

export function signOut(keys: Keys, { id, current }: Schemas["SessionView"]): void {
  const questionFor = ({ profile, sessions, email }: Keys) => {
    // Another device in the list may have been lost or cleared, so it is no sure way back.
    const isStranded = current && profile.is_guest && !profile.has_recovery_code && !email.address;
    const stranded = sessions.length === 1 ? "devices.only_key" : "devices.only_devices";
    const consequence = t(isStranded ? stranded : "devices.sign_out.means");
    return (
      sessions.some((each) => each.id === id) && { action: t("devices.sign_out"), consequence }
    );
  };
  confirm(keys, readKeys, questionFor, () =>
    current
      ? leave(() => client.account.signOut())
      : send("delete", "/v1/me/sessions/{session_id}", { session_id: id }),
  );
}

export function useLinkCode() {
  const code = useSignal("");
  const make = async () => (code.value = (await send("post", "/v1/me/link-codes", {})).code);
  const close = () => {
    code.value = "";
    void changed();
  };
  return { code: code.value, make, close };
}
