// `chart.js/auto`, on the adapted chart.js.
import { Chart, registerables } from './index.ts'

Chart.register(...registerables)

export * from './index.ts'
export default Chart
