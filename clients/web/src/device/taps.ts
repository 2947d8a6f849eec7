// Taps that follow each other as closely as this are one run.
const STEADY_MS = 700;

/**
 * A tap must not land on whatever has taken the place of the control that it was meant for. That is
 * so of a double tap's second half, and of steady tapping on a control that is not ready yet.
 */
export function guardAgainstSecondTaps(): void {
  let aim: { control: Element; text: string | null; isWaiting: boolean } | null = null;
  let lastAt = 0;
  const look = (event: MouseEvent) => {
    const goesOn = event.detail > 1 || (aim?.isWaiting && event.timeStamp - lastAt < STEADY_MS);
    lastAt = event.timeStamp;
    if (goesOn && aim && !(aim.control.isConnected && aim.control.textContent === aim.text)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const control = (event.target as Element).closest("a, button");
    const isWaiting = control?.getAttribute("aria-disabled") === "true";
    aim = control && { control, text: control.textContent, isWaiting };
  };
  addEventListener("click", look, { capture: true });
}
