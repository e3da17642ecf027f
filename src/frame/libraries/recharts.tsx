// recharts as models write it.
export * from 'recharts'
export { ResponsiveContainer } from './recharts/sizing.tsx'
