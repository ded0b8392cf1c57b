import { barChartConfig, node, type SceneNode } from 'chartist';
import { renderToString, toScene } from 'chartist/server';
import type { Day } from '../../../insight/report/figures.js';
import { RESULTS } from '../../../insight/report/results.js';
import { money } from '../report-tables.js';
import { Html, markup } from './html.js';
import { dayName } from './timeline.js';

/** The room that Chartist keeps for the axis and the padding. */
const MARGINS = 60;
const LABEL_WIDTH = 52;

/** The page has no script to redraw the chart, so it holds one for each width of screen. */
const SIZES = {
  wide: { width: 1040, height: 210 },
  medium: { width: 660, height: 210 },
  narrow: { width: 330, height: 190 },
};

function barsIn(scene: SceneNode): SceneNode[] {
  return scene.role === 'bar' ? [scene] : scene.children.flatMap(barsIn);
}

/** Each day's sum, above its stack. The bars of the last series end at the top of the stacks. */
function totals(scene: SceneNode, days: Day[]): SceneNode {
  const tops = barsIn(scene).slice(-days.length);
  return days.reduce(
    (group, { cost }, at) => {
      const { x2, y2 } = tops[at]?.attrs ?? {};
      return group.append(node('text', { x: x2, y: Number(y2) - 6 }, 'total').text(money(cost)));
    },
    node('g', { 'text-anchor': 'middle' }),
  );
}

function draw(days: Day[], { width, height }: { width: number; height: number }): string {
  const step = (width - MARGINS) / days.length;
  const every = Math.ceil(LABEL_WIDTH / step);
  const roomy = step > 72;
  const config = barChartConfig(
    {
      labels: days.map(({ at }) => dayName(at, roomy)),
      series: RESULTS.map((result) => ({
        className: result,
        data: days.map(({ byResult }) => byResult[result].usd ?? 0),
      })),
    },
    {
      stackBars: true,
      low: 0,
      chartPadding: { top: 20, right: 10, bottom: 0, left: 0 },
      axisX: {
        showGrid: false,
        offset: roomy ? 24 : 34,
        labelTransform: (text, at) => (at % every === 0 ? text : null),
      },
      axisY: { offset: 50, scaleMinSpace: 32, labelTransform: (usd) => `$${String(usd)}` },
    },
  );
  const scene = toScene(config, { width, height });
  const labelled = roomy ? scene.append(totals(scene, days)) : scene;
  const sized = labelled.attr({
    viewBox: `0 0 ${width} ${height}`,
    // A bar is a line, so this is the width of every bar.
    'stroke-width': Math.min(64, step * 0.7),
    role: 'img',
    'aria-label': 'Spend by day. The table below has the figures.',
  });
  return renderToString(sized);
}

export function spendChart(days: Day[]): Html {
  const charts = Object.entries(SIZES).map(
    ([name, size]) => markup`<div class="chart ${name}">${new Html(draw(days, size))}</div>`,
  );
  return markup`${charts}`;
}
