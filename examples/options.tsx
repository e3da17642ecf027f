// Answers a vague request with options. A click sends the words as the reader's own message.
import { sendMessage } from '$dsh/chat'
import { useState } from 'react'

const OPTIONS = [
  ['What would a 300,000 loan cost me?', 'Sliders and a chart'],
  ['Explain a cron expression', 'Decoded as you type'],
  ['Walk me through sorting', 'Four algorithms, step by step'],
  ['Let’s play a game', 'Connect Four'],
  ['Browse my files', 'Reads the workspace'],
  ['Explore a CSV', 'SQL over a data file'],
  ['Show the git history', 'Runs a command, if you allow it'],
  ['Run my tests', 'Output as it comes, with Stop'],
  ['Suggest names for a coffee shop', 'Asks the model from the card'],
  ['Show the building blocks', 'Charts, tables, diagrams and more'],
  ['Make me a task board', 'A canvas beside the chat'],
]

export default function Options() {
  const [sent, setSent] = useState('')
  function answer(words: string) {
    sendMessage(words)
    setSent(words)
  }
  return (
    <section aria-label="Things to ask for" className="grid gap-2">
      <div className="grid gap-2 @[30rem]:grid-cols-2">
        {OPTIONS.map(([words, hint]) => (
          <button
            key={words}
            onClick={() => answer(words)}
            className={`rounded-xl border px-3 py-1.5 text-left ${words === sent ? 'border-accent bg-accent-soft' : 'border-line-2 hover:bg-hover'}`}
          >
            <span className="block font-medium">{words}</span>
            <span className="block text-xs text-muted">{hint}</span>
          </button>
        ))}
      </div>
      <p aria-live="polite" className="px-3 pb-1 text-xs text-muted">
        {sent ? `Sent: ${sent}` : 'Pick one, or ask in your own words.'}
      </p>
    </section>
  )
}
