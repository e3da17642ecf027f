// Answers a vague request with options. A click sends the words as the reader's own message.
import { Choice } from '$dsh/ui'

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
  return <Choice send label="Pick one, or ask in your own words." options={OPTIONS} />
}
