import { useAction } from "../../state/action";
import { replaceWith } from "../../state/router";
import { client } from "../../state/service";
import { Choice, Form, range, Toggle, useDraft } from "../../ui/fields";
import { Screen } from "../../ui/Screen";
import { t } from "../../words/t";
import { OptionsFields, optionsRequest, USUAL_OPTIONS } from "./OptionsFields";

export function NewMatch() {
  const [draft, field] = useDraft({ options: USUAL_OPTIONS, seats: 2, bots: 0, isPublic: false });
  const [run, isBusy] = useAction();
  const { seats } = draft;
  const bots = Math.min(draft.bots, seats - 1);
  const create = () => {
    const visibility = draft.isPublic ? "public" : "unlisted";
    const body = { ...optionsRequest(draft.options), seats, bots, visibility } as const;
    return run(
      () => client.send("post", "/v1/matches", {}, body),
      ({ match }) => replaceWith(`m/${match.id}`),
    );
  };
  const submit = (
    <button class="primary" form="new" aria-disabled={isBusy}>
      {t("new.create")}
    </button>
  );
  return (
    <Screen title={t("home.new")} back="" bar={submit}>
      <Form id="new" onSubmit={create}>
        <OptionsFields {...field("options")}>
          <div class="pair">
            <Choice label={t("new.seats")} options={range(2, 6)} {...field("seats")} />
            <Choice
              label={t("new.bots")}
              options={range(0, seats - 1)}
              {...field("bots")}
              value={bots}
            />
          </div>
          <Toggle label={t("new.public")} {...field("isPublic")} />
        </OptionsFields>
      </Form>
    </Screen>
  );
}
