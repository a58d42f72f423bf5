// 50% soups on a torus, stepped in the page.

/** @typedef {{ name: string, rule: string, side: number, generations: number }} Soup */

export const LIFE = { name: "Life", rule: "B3/S23", side: 1024, generations: 1000 };

/** @param {Soup} soup */
export const title = ({ name, side, generations }) =>
  `${name}, ${side}², ${generations.toLocaleString("en-US")} generations`;

/**
 * Steps a fresh soup, and writes it in `format` if one is given. A short run is repeated for a tenth of a
 * second, because the page's clock is coarse.
 * @param {import("@playwright/test").Page} page @param {Soup} soup @param {string} [format]
 */
export function runSoup(page, soup, format) {
  return page.evaluate(
    async ({ rule, side, generations, format }) => {
      // `fill` is not in the public types.
      const { ready, Universe } = /** @type {any} */ (Lifelab);
      await ready;
      let [total, runs, population, text] = [0, 0, "", ""];
      for (; total < 100; runs++) {
        const universe = Universe.read("o!", { rule, edges: "wrap", size: `${side}x${side}` });
        universe.fill(0.5, 1);
        if (format) text ||= universe.write(format);
        const start = performance.now();
        universe.advance(generations);
        total += performance.now() - start;
        population = String(universe.population);
        universe.free();
      }
      return { ms: total / runs, population, text };
    },
    { ...soup, format },
  );
}
