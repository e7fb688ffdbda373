import { useEffect, useState } from "preact/hooks";

/** Whether something has been so for this many milliseconds. What passes sooner need not disturb the page. */
export function useHasLasted(isSo: boolean, time: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasted(isSo), isSo ? time : 0);
    return () => clearTimeout(timer);
  }, [isSo]);
  return hasLasted && isSo;
}
