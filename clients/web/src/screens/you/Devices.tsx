import { linkTo } from "../../device/router";
import { Act } from "../../ui/Act";
import { lazy } from "../../ui/lazy";
import { Loaded } from "../../ui/Loaded";
import { Sheet } from "../../ui/Sheet";
import { t } from "../../words/t";
import { dateAndTime } from "../../words/time";
import { signOut, useKeys, useLinkCode } from "./ctrl";

const QrCode = lazy(() => import("./QrCode").then((part) => part.QrCode));

export function Devices() {
  const read = useKeys();
  const { code, make, close } = useLinkCode();
  const { address, pending_address } = read.data?.email ?? {};
  return (
    <>
      <h2>{t("devices")}</h2>
      <Loaded read={read}>
        {(keys) => (
          <ul class="rows">
            {keys.sessions.map((session) => (
              <li key={session.id}>
                <div>
                  <span class="grow">
                    <strong>{session.device}</strong>
                    <small>
                      {session.current ? t("devices.this") : dateAndTime(session.last_seen_at)}
                    </small>
                  </span>
                  <Act class="danger" does={() => signOut(keys, session)}>
                    {t("devices.sign_out")}
                  </Act>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {read.data?.profile.is_guest && (
        <p class="note">
          {address && t("devices.email", { address })}{" "}
          {pending_address && t("devices.email.pending", { address: pending_address })}
        </p>
      )}
      {read.data?.profile.is_guest && <Act does={make}>{t("devices.add")}</Act>}
      {code && (
        <Sheet title={t("devices.add")} onClose={close}>
          <p>{t("devices.add.how")}</p>
          <QrCode text={linkTo(`link/${code}`)} />
          <p class="code">{code}</p>
          <button class="primary" onClick={close}>
            {t("close")}
          </button>
        </Sheet>
      )}
    </>
  );
}
