// recharts as models write it: mostly by the 2.x manual, for a white page, and often in a parent with no height.
import { setAutoFreeze } from 'immer'

// recharts puts the card's own rows in a store, which would freeze them: a later `rows.push(…)` or `rows.sort(…)` would throw.
setAutoFreeze(false)

export * from 'recharts'
export {
  AreaChart,
  BarChart,
  ComposedChart,
  FunnelChart,
  LineChart,
  PieChart,
  RadarChart,
  RadialBarChart,
  ScatterChart,
} from './recharts/charts.tsx'
export { CartesianGrid, Legend, Pie, Tooltip } from './recharts/parts.tsx'
export { ResponsiveContainer } from './recharts/sizing.tsx'
