// What the settings section says. A setting has a name and a hint.
import { MOST_REPAIR_ROUNDS } from '../../contract/settings.ts'
import { defineWords } from '../ui/words.ts'

const row = (name: string, hint: string): readonly [string, string] => [name, hint]

export const useWords = defineWords({
  en: {
    intro: 'What cards and canvases may do. Changes apply at once.',
    readOnly: "This page cannot change settings. Edit the live-ui row in the profile's cordis.patch.yml.",
    unreachable: 'The plugin does not answer. Trying again.',
    shareState: row('Tell the model what I changed', 'Remembered values go with your next message.'),
    modelTools: row('Let the model use cards', 'It can look at a card, try a copy of it, and ask you with a form.'),
    repairRounds: row('Automatic repairs', 'For one message of yours. 0 for none.'),
    cdn: row('Package source', 'For packages that are not built in, or "off".'),
    network: row('Allowed origins', 'Cards can fetch from these, and send data to them.'),
    ask: 'Ask first',
    allow: 'Always allow',
    on: 'On',
    off: 'Off',
    expected: {
      repairRounds: `Enter a whole number from 0 to ${MOST_REPAIR_ROUNDS}.`,
      cdn: 'Enter an http(s) URL, or off.',
      network: 'Enter origins such as https://example.com, with spaces between and no paths.',
    },
    missing: (services?: string) => `Not available: this host lacks ${services}.`,
    badValue: (key: string, found: string) => `${found} is not valid for ${key}, so the value shown is used.`,
    badKey: (key: string) => `There is no setting named ${key}.`,
    pluginProblem: 'Another plugin has a problem:',
    replace: 'Keep it',
    refused: 'The host did not save this change.',
  },
  zh: {
    intro: '卡片和画布可以做什么。修改立即生效。',
    readOnly: '此页面无法修改设置。请编辑配置文件 cordis.patch.yml 中的 live-ui 一项。',
    unreachable: '插件没有响应，正在重试。',
    shareState: row('把我的改动告诉模型', '记住的值随你的下一条消息发送。'),
    modelTools: row('允许模型使用卡片', '模型可以查看卡片、试用其副本，并用表单向你提问。'),
    repairRounds: row('自动修复次数', '按你的每条消息计，0 为不修复。'),
    cdn: row('软件包来源', '用于未内置的软件包，或填 off。'),
    network: row('允许访问的源', '卡片可以从这些源获取数据，也可以向其发送数据。'),
    ask: '先询问',
    allow: '始终允许',
    on: '开启',
    off: '关闭',
    expected: {
      repairRounds: `请输入 0 到 ${MOST_REPAIR_ROUNDS} 的整数。`,
      cdn: '请输入 http(s) 网址，或 off。',
      network: '请输入形如 https://example.com 的源，以空格分隔，不带路径。',
    },
    missing: services => `不可用：此宿主缺少 ${services}。`,
    badValue: (key, found) => `${found} 不是 ${key} 的有效值，已改用所示的值。`,
    badKey: key => `没有名为 ${key} 的设置。`,
    pluginProblem: '另一个插件有问题：',
    replace: '保留',
    refused: '宿主没有保存这项修改。',
  },
})
