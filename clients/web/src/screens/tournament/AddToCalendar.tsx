/** The feed of a tournament's or a series' dates. A subscriber's calendar follows each change. */
import { ShareLink } from "../../ui/ShareLink";
import { t } from "../../words/t";
import { useIsShown } from "./ctrl";

export function AddToCalendar({ of, id }: { of: "tournaments" | "series"; id: string }) {
  if (!useIsShown()) return null;
  const url = new URL(`v1/public/${of}/${id}/calendar.ics`, location.href).href;
  return (
    <details class="card">
      <summary>{t(`calendar.${of}`)}</summary>
      <div class="stack">
        <p>{t("calendar.means")}</p>
        <a class="button" href={url.replace(/^https?/, "webcal")}>
          {t("calendar.subscribe")}
        </a>
        <ShareLink label={t("calendar.link")} url={url} />
      </div>
    </details>
  );
}
