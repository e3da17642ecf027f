// The requests that ship with the command. A model wrote them, and labelled what each should get.
// None repeats an example of the prompt's or asks for a card by name, or it would measure recall and not the triggers.
import type { Case } from './cases.ts'

type More = Pick<Case, 'earlier' | 'followUps' | 'files' | 'commits'>

const card = (id: string, shape: string, ask: string, more?: More): Case => ({ id, shape, expect: 'card', ask, ...more })
const prose = (id: string, ask: string, more?: More): Case => ({ id, shape: 'control', expect: 'prose', ask, ...more })
const after = (...turns: [user: string, assistant: string][]): More => ({
  earlier: turns.map(([user, assistant]) => ({ user, assistant })),
})

const followedBy = (...followUps: string[]): More => ({ followUps })

const PROJECT: More = {
  files: {
    'README.md': '# shop\n\nA small web shop.\n',
    'package.json': '{ "name": "shop", "type": "module", "scripts": { "start": "node src/server.js" } }\n',
    'src/server.js': "import { createServer } from 'node:http'\n\ncreateServer((_, res) => res.end('shop')).listen(3000)\n",
    'src/cart.js': 'export const total = items => items.reduce((sum, item) => sum + item.price * item.count, 0)\n',
    'docs/shipping.md': '# Shipping\n\nFree from 50.\n',
  },
  commits: ['Start the shop', 'Add the cart', 'Fix rounding of totals', 'Describe shipping', 'Speed up the product list'],
}

const ORDERS: More = {
  files: { 'orders.csv': 'day,shop,total\n2026-01-05,Leeds,120\n2026-01-19,York,85\n2026-02-02,Leeds,95\n2026-02-16,York,160\n' },
}

export const REQUESTS: readonly Case[] = [
  card(
    'car-loan',
    'number',
    "what's the monthly on a 28k car loan at 7.2% over 5 years",
    followedBy('add a down payment', 'show the total interest too'),
  ),
  card('mortgage-zh', 'number', '房贷150万，30年，利率3.1%，月供多少', followedBy('再加上等额本金的算法')),
  card('recipe-scale', 'number', 'pancakes for 4 is 250g flour, 2 eggs, 500ml milk. not sure yet how many are coming'),
  card(
    'databases',
    'comparison',
    'postgres vs mysql vs sqlite vs duckdb for a side project',
    followedBy('drop mysql, I will never use it'),
  ),
  card('frameworks-zh', 'comparison', 'React、Vue、Svelte、Solid 该选哪个'),
  card('dijkstra', 'steps', "i still don't get how dijkstra works", followedBy('make the visited nodes green')),
  card('oauth', 'steps', 'what actually happens during an oauth login with pkce'),
  card('lru-zh', 'steps', 'LRU 缓存是怎么淘汰的，没看明白'),
  card('cron', 'expression', 'what does 15 3 */2 * 1-5 do'),
  card('regex', 'expression', 'explain ^(?=.*\\d)[\\w.-]{8,}$'),
  card('chmod-zh', 'expression', 'chmod 2754 是什么意思'),
  card('half-marathon', 'plan', 'half marathon in 10 weeks, I can run 5k now. how do I get there'),
  card('chengdu-zh', 'plan', '五一去成都玩四天，帮我排一下', followedBy('第三天换成去都江堰')),
  card(
    'trip-costs',
    'total',
    'and 42 for the museum',
    after(
      ['tracking trip costs: train 89, hotel 240', 'Train 89, hotel 240. Total: 329.'],
      ['dinner was 56', 'Train 89, hotel 240, dinner 56. Total: 385.'],
    ),
  ),
  card(
    'calories-zh',
    'total',
    '晚上又吃了一碗面，算550',
    after(['帮我记今天的热量：早饭 420', '早饭 420，合计 420 千卡。'], ['午饭 780', '早饭 420，午饭 780，合计 1200 千卡。']),
  ),
  card('cat-names', 'suggestions', 'need a few name ideas for a grey kitten'),
  card('dinner-zh', 'suggestions', '今晚吃什么，给几个主意'),
  card('look-around', 'files', 'let me look through what is in this project', PROJECT),
  card('folders-zh', 'files', '我想翻翻这个项目里都有哪些文件', PROJECT),
  card('recent-commits', 'history', 'I want to go through the recent commits', PROJECT),
  card('commits-zh', 'history', '看看最近都提交了什么', PROJECT),
  card('rent', 'own-values', 'how much rent can I afford'),
  card('bmi-zh', 'own-values', '我的体重算正常吗'),
  card('make-it-better', 'vague', 'make it better', PROJECT),
  card('learn-zh', 'vague', '想学点东西'),
  card(
    'signups',
    'chart',
    'signups jan to jun: 120, 135, 180, 171, 260, 344. how does the trend look',
    followedBy('july was 410', 'bars instead, please'),
  ),
  card('damping-zh', 'chart', 'y = e^(-0.3x)·sin(2x) 长什么样', followedBy('x 画到 20')),
  card('orders', 'data', 'how are the shops in orders.csv doing over time', ORDERS),
  card('orders-zh', 'data', 'orders.csv 里哪家店卖得好', ORDERS),
  card('bored', 'play', 'ten minutes to kill, got a minesweeper?'),
  card('kana-zh', 'play', '考考我五十音'),
  card(
    'habits',
    'keep',
    'I want a habit tracker that I can come back to every day',
    followedBy('show my longest streak as well'),
  ),
  card('words-zh', 'keep', '给我做个背单词的小工具，以后每天都要用', followedBy('加一个按钮，只复习答错的词')),
  card(
    'follow-up',
    'comparison',
    'what about kotlin and rust too?',
    after(['is go or java better for a small api?', 'Go: it starts faster, ships as one binary and needs less set-up.']),
  ),

  prose('capital', "what's the capital of australia"),
  prose('idempotent', 'what does idempotent mean'),
  prose(
    'build-failure',
    "build fails with: error TS2307: Cannot find module './utils' or its corresponding type declarations. why",
  ),
  prose('undo-commit', 'command to undo my last commit but keep the changes'),
  prose('reword', 'make this more polite: send me the report by friday'),
  prose('thanks', 'thanks, that worked', after(['port 3000 is in use, how do I see by what', 'Run `lsof -i :3000`.'])),
  prose('author-zh', '《围城》是谁写的'),
  prose('closure-zh', '闭包是什么意思，一句话'),
  prose('import-error-zh', "运行报错 ModuleNotFoundError: No module named 'requests'，什么原因"),
  prose('translate-zh', '“辛苦了”用英语怎么说'),
]
