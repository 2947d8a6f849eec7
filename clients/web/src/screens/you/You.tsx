import type { Schemas } from "pokerdice-sdk";
import { useAction } from "../../state/action";
import { useRead } from "../../state/read";
import { client } from "../../state/service";
import { Form, Text, useDraft } from "../../ui/fields";
import { ask } from "../../ui/Question";
import { Screen, Waiting } from "../../ui/Screen";
import { toast } from "../../ui/Toast";
import { t } from "../../words/t";
import { Leaderboard } from "./Leaderboard";
import { FacesChoice, LanguageChoice } from "./Preferences";

export function You() {
  const [run] = useAction();
  const { data, error, reload } = useRead("me", () => client.get("/v1/leaderboard/me", {}), {
    keep: true,
    isFinal: () => true,
  });
  const erase = async () => {
    if (await ask({ action: t("you.delete"), consequence: t("you.delete.means") })) {
      await run(() => client.send("delete", "/v1/me", {}).then(() => client.session.forget()));
    }
  };
  return (
    <Screen title={t("tab.you")}>
      {data ? <Profile profile={data} onChange={reload} /> : <Waiting error={error} />}
      <div class="pair">
        <LanguageChoice />
        <FacesChoice />
      </div>
      <Leaderboard />
      <button class="danger" onClick={erase}>
        {t("you.delete")}
      </button>
    </Screen>
  );
}

function Profile({ profile, onChange }: { profile: Schemas["OwnRankView"]; onChange: () => void }) {
  const [draft, field] = useDraft({ name: profile.name ?? "" });
  const [run] = useAction();
  const { rating, rank, rated_matches: n } = profile;
  const saved = () => {
    toast(t("saved"), { passing: true });
    onChange();
  };
  return (
    <section class="card">
      <Form onSubmit={() => run(() => client.send("patch", "/v1/me", {}, draft), saved)}>
        <div class="share">
          <Text label={t("you.name")} most={32} {...field("name")} />
          <button>{t("save")}</button>
        </div>
      </Form>
      <p>
        {rating === null
          ? t("you.unrated")
          : t("you.rating", { rating: Math.round(rating * 10) / 10, n })}{" "}
        {rating !== null && (rank ? t("you.rank", { rank }) : t("you.unranked"))}
      </p>
    </section>
  );
}
