import { useEffect, useRef } from "preact/hooks";
import { lang } from "../../words.ts";
import { frameOf } from "../frame.ts";
import { keyOf, playersOf, seatAt } from "../seats.ts";
import type { Sitting } from "../sitting.ts";
import { openChannel } from "./channel.ts";

/** Keeps each players' window that is open on this game up to date. */
export function usePlayersWindows(id: string, sitting: Sitting | undefined): void {
  const latest = useRef(sitting);
  latest.current = sitting;
  const watched = useRef(new Map<string, () => void>());
  const keys = sitting ? playersOf(sitting.described).map(({ seat }) => keyOf(seat)) : [];

  useEffect(() => {
    let isOpen = true;
    const channels = keys.map((key) => {
      const publish = async () => {
        const shown = latest.current;
        const seat = shown && seatAt(shown.described, key);
        // The game's own screen reports a failure, and publishes again once it is over.
        const frame = seat && (await frameOf(shown.game, shown.described, seat, lang.peek()).catch(() => undefined));
        if (frame && isOpen) channel.send(frame);
      };
      const channel = openChannel(id, key, (signal) => {
        if (signal !== "hello") return;
        watched.current.set(key, publish);
        publish();
      });
      channel.send("here");
      return channel;
    });
    const leave = () => {
      for (const channel of channels) channel.send("gone");
    };
    addEventListener("pagehide", leave);
    return () => {
      isOpen = false;
      removeEventListener("pagehide", leave);
      leave();
      for (const channel of channels) channel.close();
      watched.current.clear();
    };
  }, [id, keys.join()]);

  useEffect(() => {
    for (const publish of watched.current.values()) publish();
  }, [sitting]);
}
