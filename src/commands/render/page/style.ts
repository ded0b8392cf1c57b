/** The colours of results are Okabe and Ito's, or near them, which stay apart for readers who are colour-blind. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2128; --faint: #5b6470; --line: #e1e4e9; --link: #0a5fc2; --warn: #8a4b00;
  --merged: #009e73; --review: #3b9fe0; --working: #7a63d2; --unharvested: #e6b000; --done: #8b949e; --nothing: #d55e00 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1216; --card: #181c22; --text: #e6e9ee; --faint: #9aa4b1; --line: #2b313a; --link: #6cb2ff; --warn: #f0b866;
    --merged: #2bb98f; --review: #56b4e9; --working: #a390f0; --unharvested: #edc948; --nothing: #ee7d33 }
}
.merged { --own: var(--merged) } .review { --own: var(--review) } .working { --own: var(--working) }
.unharvested { --own: var(--unharvested) } .done { --own: var(--done) } .nothing { --own: var(--nothing) }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1130px; padding: 24px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; print-color-adjust: exact }
h1 { margin: 0; font-size: 22px }
h2 { margin: 0 0 10px; font-size: 15px }
p { margin: 4px 0; color: var(--faint) }
h2 small { margin-left: 8px; color: var(--faint); font-size: 13px; font-weight: 400 }
p.warn { color: var(--warn); font-weight: 600 }
a { color: var(--link); text-decoration: none } a:hover { text-decoration: underline }
code { font: 12.5px ui-monospace, monospace; background: var(--page); padding: 2px 5px; border-radius: 4px; user-select: all }
section, .tiles div { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 14px 20px }
section { margin-top: 12px }
summary { cursor: pointer; color: var(--faint); margin-top: 6px }

.tiles { display: flex; flex-wrap: wrap; gap: 12px; margin: 14px 0 8px }
.tiles div { flex: 1 1 160px; white-space: nowrap }
.tiles dt, .tiles small { display: block; color: var(--faint); font-size: 13px }
.tiles dd { margin: 0; font-size: 24px; font-weight: 600 } .tiles small { font-weight: 400 }
.legend { display: flex; flex-wrap: wrap; gap: 2px 20px; margin: 0 0 6px; padding: 0; list-style: none; font-size: 13px }
.legend li::before { content: ''; display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; background: var(--own) }
.legend span { color: var(--faint) }

.chart svg { display: block; width: 100%; height: auto }
.medium, .narrow { display: none }
.ct-bar { stroke: var(--own) } .ct-grid { stroke: var(--line); stroke-width: 1 } .ct-label { fill: var(--faint); font-size: 12px }
.total { fill: var(--text); font-size: 12px }

.scroll { overflow: auto } .timeline, .long { max-height: 560px; overflow: auto }
table { width: 100%; border-collapse: collapse }
details table { width: auto }
th { position: sticky; top: 0; background: var(--card); color: var(--faint); font-size: 12px; font-weight: 500; white-space: nowrap }
th, td { padding: 5px 16px 5px 0; text-align: left; vertical-align: top }
td { border-top: 1px solid var(--line) } td a { white-space: nowrap }
td.prose { overflow-wrap: anywhere }
.short { white-space: nowrap; width: 1% }
.number { text-align: right; white-space: nowrap; width: 1% }

.row { display: grid; grid-template-columns: 32% 1fr 76px; column-gap: 12px; align-items: center; font-size: 13px }
.rows { position: relative } .rows .row:not(.grid):hover { background: #8882 }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.cost { text-align: right; color: var(--faint); padding-right: 6px }
.track { position: relative; height: 21px; grid-column: 2 } .track > * { position: absolute }
.track i { top: 4px; height: 13px; min-width: 5px; border-radius: 2px; background: var(--own) }
.track u { top: 9px; height: 3px; background: var(--own); opacity: .45 }
.axis { position: sticky; top: 0; z-index: 1; background: var(--card); border-bottom: 1px solid var(--line) }
.track b { height: 100%; padding-left: 4px; border-left: 1px solid var(--line); color: var(--faint); font-size: 12px; font-weight: 400; white-space: nowrap }
.grid { position: absolute; inset: 0; pointer-events: none } .grid .track { height: 100% }

@media (max-width: 940px) {
  .wide { display: none } .medium { display: block }
  .stacked thead { display: none } .stacked tr { display: block; padding: 6px 0; border-top: 1px solid var(--line) }
  .stacked td { display: inline; border: 0; padding: 0 6px 0 0 } .stacked td:nth-child(n + 3) { display: block; color: var(--faint) }
}
@media (max-width: 600px) {
  body { padding: 12px } section, .tiles div { padding: 12px }
  .medium { display: none } .narrow { display: block }
  .row { grid-template-columns: 1fr auto; padding-right: 6px } .rows .row:not(.grid) { padding-top: 4px }
  .track { grid-column: 1 / -1; grid-row: 2 } .cost { padding: 0 }
  .axis .name, .grid { display: none } .axis b:nth-child(even) { font-size: 0 }
  .rows .track { background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat }
  h2 small { display: block; margin: 0 } .short { white-space: normal }
  th, td { padding-right: 10px } .minor { display: none }
}
@media print { .long, .timeline { max-height: none } }
`;
