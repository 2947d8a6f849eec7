/** Pans and zooms over a tree. The browser does the panning, so it also has keys and inertia. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { widthOf } from "./measures";

const [SMALLEST, USUAL, LARGEST] = [6, 14, 24];
const PADDING = 20;

export function useViewport() {
  const frame = useRef<HTMLDivElement>(null);
  /** In ems. */
  const view = useSignal({ top: 0, height: 0, width: 0 });
  const font = useRef(USUAL);
  const pinch = useRef(0);

  function measure() {
    const { scrollTop, clientHeight, clientWidth } = frame.current!;
    const width = (clientWidth - PADDING) / font.current;
    view.value = { top: scrollTop / font.current, height: clientHeight / font.current, width };
  }

  /** What lies under the point, which is in pixels from the frame's corner, stays there. */
  function zoom(factor: number, point?: [number, number]) {
    const element = frame.current!;
    const [x, y] = point ?? [element.clientWidth / 2, element.clientHeight / 2];
    const size = Math.min(Math.max(font.current * factor, SMALLEST), LARGEST);
    const ratio = size / font.current;
    const [left, top] = [(element.scrollLeft + x) * ratio - x, (element.scrollTop + y) * ratio - y];
    element.style.setProperty("--zoom", `${(font.current = size)}px`);
    element.scrollTo(left, top);
    measure();
  }

  /** Brings a point, in ems, to the middle. */
  function centre(x: number, y: number) {
    const element = frame.current!;
    const [left, top] = [x * font.current, y * font.current];
    element.scrollTo(left - element.clientWidth / 2, top - element.clientHeight / 2);
    measure();
  }

  function onTouch(event: TouchEvent) {
    const [one, other] = event.touches;
    const before = pinch.current;
    const apart = one && other && [one.clientX - other.clientX, one.clientY - other.clientY];
    pinch.current = apart ? Math.hypot(...apart) : 0;
    if (!apart || !before) return;
    if (event.cancelable) event.preventDefault();
    const { left, top } = frame.current!.getBoundingClientRect();
    const middle = (a: number, b: number) => (a + b) / 2;
    zoom(pinch.current / before, [
      middle(one.clientX, other.clientX) - left,
      middle(one.clientY, other.clientY) - top,
    ]);
  }

  // A phone has room for two stages, and a wide screen for larger letters.
  useLayoutEffect(() => {
    const fitting = (frame.current!.clientWidth - PADDING) / widthOf(2);
    zoom(Math.min(fitting, innerWidth > 1400 ? 16 : USUAL) / font.current);
  }, []);
  const handlers = {
    onScroll: measure,
    onTouchStart: onTouch,
    onTouchMove: onTouch,
    onTouchEnd: onTouch,
  };
  return { frame: { ref: frame, ...handlers }, view, zoom, centre };
}
