// A fixed-rate loan, in whole cents as a bank has it. The last payment clears what rounding has left.
import { Chart, SliderField, Stat } from '$dsh/ui'

function amortise({ amount, rate, years, extra }: Record<string, number>) {
  const term = Math.round(years * 12)
  const r = rate / 1200
  let balance = Math.round(amount * 100)
  const payment = Math.round((r ? (balance * r) / (1 - (1 + r) ** -term) : balance / term) + extra * 100)
  const rows = []
  let [months, cost] = [0, 0]
  for (; balance > 0; months++) {
    const interest = Math.round(balance * r)
    const principal = months === term - 1 ? balance : Math.min(balance, payment - interest)
    rows.push({ year: Math.floor(months / 12) + 1, Principal: principal / 100, Interest: interest / 100 })
    balance -= principal
    cost += interest
  }
  return { payment: payment / 100, interest: cost / 100, months, rows }
}

const duration = (months: number) => `${Math.floor(months / 12)} yr ${months % 12} mo`.replace(/^0 yr | 0 mo/, '')

export default function LoanCalculator() {
  const [loan, setLoan] = useState({ amount: 300_000, rate: 6.5, years: 30, extra: 0 })
  const field = (name: string) => ({ value: loan[name], onChange: value => setLoan({ ...loan, [name]: value }) })
  const plan = amortise(loan)
  const plain = amortise({ ...loan, extra: 0 })
  return (
    <>
      <div aria-live="polite">
        <Stat label="Monthly payment" value={plan.payment} digits={2} tone="accent" />
        <Stat label="Total interest" value={plan.interest} digits={0} />
        <Stat label="Total paid" value={loan.amount + plan.interest} digits={0} />
        <Stat label="Paid off in" value={duration(plan.months)} />
      </div>
      <div>
        <SliderField label="Amount" {...field('amount')} max={1e6} step={5000} limits={[1, 1e10]} />
        <SliderField label="Rate" {...field('rate')} max={15} step={0.05} limits={[0, 100]} unit="%" />
        <SliderField label="Years" {...field('years')} min={1} max={40} limits={[0.25, 50]} />
        <SliderField label="Extra a month" {...field('extra')} max={2000} step={25} limits={[0, 1e10]} />
      </div>
      {plan.months < plain.months && (
        <p className="text-success-ink">
          Paying extra saves {Math.round(plain.interest - plan.interest).toLocaleString()} in interest, and{' '}
          {duration(plain.months - plan.months)}.
        </p>
      )}
      <Chart stacked type="bar" title="Paid each year" data={plan.rows} x="year" digits={0} height={170} />
    </>
  )
}
