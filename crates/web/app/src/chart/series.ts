// How series are told apart: by colour, and past the last colour by dashes too.

const COLOURS = 7;

export const colourOf = (series: number) => `var(--series-${(series % COLOURS) + 1})`;

export const dashOf = (series: number) => (series < COLOURS ? undefined : "5 4");
