// chart.js in the theme's greys, and with every kind of chart and scale registered, as they were until version 3.
import { Chart, defaults, registerables } from 'chart.js'

export * from 'chart.js'

// The plugins stay the card's choice: registering one makes it draw, as the legend does.
const [controllers, elements, , scales] = registerables
Chart.register(controllers!, elements!, scales!)

// A change of `defaults.borderColor` itself would turn off the colours that a dataset gets when it names none.
const line = { color: 'var(--color-line-2)' }
defaults.color = 'var(--color-muted)'
defaults.set('scale', { grid: line, border: line, angleLines: line, ticks: { backdropColor: 'transparent' } })
defaults.set('elements.arc', { borderColor: 'var(--color-page)' })
