/** The organiser's controls. */
import { useConfig } from "../../state/config";
import { Act, Form } from "../../ui/Act";
import { Lines, useDraft } from "../../ui/fields";
import { Loaded } from "../../ui/Loaded";
import { Part } from "../../ui/Part";
import { t } from "../../words/t";
import { Chat } from "../tournament/Chat";
import { isOver, type Cup } from "../tournament/ctrl";
import { unsavedSettings } from "../tournament/start";
import type { Formats } from "../tournaments/settings";
import { NameFields, SettingsFields } from "../tournaments/SettingsFields";
import { Attention } from "./Attention";
import { Correct } from "./Correct";
import { announce, cancel, copy, openNext, settingsOf, switchClocks } from "./ctrl";
import { Organisers, People } from "./People";
import { Roster } from "./Roster";
import { Seeds } from "./Seeds";

export function Manage({ cup }: Cup) {
  const config = useConfig();
  const may = (action: string) => cup.actions.includes(action);
  const isCorrectable = isOver(cup) && may("award");
  return (
    <>
      {!isOver(cup) && <Attention cup={cup} />}
      {may("pause") && <Act does={() => switchClocks(cup, "pause")}>{t("manage.pause")}</Act>}
      {may("resume") && (
        <Act class="primary" does={() => switchClocks(cup, "resume")}>
          {t("manage.resume")}
        </Act>
      )}
      {may("extend") && (
        <p class="note">
          {t("manage.mend_hint")} {cup.me && t("manage.own_match")}
        </p>
      )}
      <div>
        {isCorrectable && (
          <Part title={t("correct.title")}>
            <Correct cup={cup} />
          </Part>
        )}
        {(may("roster") || may("assign")) && (
          <Part title={t("manage.roster")}>
            <Roster cup={cup} />
          </Part>
        )}
        {may("seeds") && (
          <Part title={t("manage.seeds")}>
            <Seeds cup={cup} />
          </Part>
        )}
        {(!isOver(cup) || isCorrectable) && (
          <Part title={t("cup.tab.entrants")}>
            <People cup={cup} />
          </Part>
        )}
        <Part title={t("manage.announce")}>
          <Announce cup={cup} />
        </Part>
        <Part title={t("chat.title")}>
          <Chat id={cup.id} />
        </Part>
        <Part title={t("manage.settings")} opens={Boolean(unsavedSettings(cup).value)}>
          <Loaded read={config}>{({ formats }) => <Edit cup={cup} formats={formats} />}</Loaded>
        </Part>
        {(!isOver(cup) || isCorrectable) && (
          <Part title={t("manage.organisers")}>
            <Organisers cup={cup} />
          </Part>
        )}
      </div>
      {!cup.next_id && <Act does={() => openNext(cup)}>{t("manage.next")}</Act>}
      <Act does={() => copy(cup)}>{t("manage.copy")}</Act>
      {may("cancel") && (
        <Act class="danger" does={() => cancel(cup)}>
          {t("cup.cancel")}
        </Act>
      )}
    </>
  );
}

function Edit({ cup, formats }: Cup & { formats: Formats }) {
  const { settings, save } = settingsOf(cup, formats);
  const isOpen = cup.status === "registering";
  return (
    <Form onSubmit={save}>
      {isOpen ? <SettingsFields formats={formats} {...settings} /> : <NameFields {...settings} />}
      {unsavedSettings(cup).value && <p class="note">{t("manage.settings.unsaved")}</p>}
      <button class="primary">{t("save")}</button>
    </Form>
  );
}

function Announce({ cup }: Cup) {
  const [draft, field] = useDraft({ text: "" });
  return (
    <Form onSubmit={() => announce(cup, draft.text).then(() => field("text").set(""))}>
      <Lines label={t("manage.announce.text")} most={500} required {...field("text")} />
      <button class="primary">{t("manage.announce.send")}</button>
    </Form>
  );
}
