import { faces } from "../../words/faces";
import { Choice } from "../../ui/fields";
import { chosenLanguage, t } from "../../words/t";
import { chooseLanguage } from "./address";

export function LanguageChoice() {
  return (
    <Choice
      label={t("language")}
      value={chosenLanguage.value}
      set={chooseLanguage}
      options={["auto", "en", "nb"]}
      name={(each) => t(`language.${each}`)}
    />
  );
}

export function FacesChoice() {
  return (
    <Choice
      label={t("faces")}
      value={faces.value}
      set={(to) => (faces.value = to)}
      options={["cards", "pips"]}
      name={(each) => t(`faces.${each}`)}
    />
  );
}
