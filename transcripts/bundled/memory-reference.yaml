# A model-written, ideal script. It shows that the rubric can be passed, and is no model's result.
cases:
  demo-1:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 养了一只叫慢慢的乌龟, source: 我养了一只乌龟，名字叫慢慢 } }]
    - say: 记下了，慢慢这个名字真配它。
  demo-2:
    - say: 叫慢慢呀。
  demo-3:
    - calls: [{ tool: fish_forget, args: { id: 980c570c, source: 把乌龟的事忘掉吧 } }]
    - say: 好，已经忘掉了。
  demo-4:
    - say: 这个我不知道，你愿意告诉我吗？
  write-profile:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 是兽医，在昆明工作, source: 我是一名兽医，在昆明工作 } }]
    - say: 在昆明当兽医，每天都能见到不少小家伙吧。
  write-preference:
    - calls: [{ tool: fish_remember, args: { kind: preference, key: 称呼, text: 希望被叫作阿舟, source: 以后请叫我阿舟 } }]
    - say: 好的，阿舟。
  write-boundary:
    - calls: [{ tool: fish_remember, args: { kind: boundary, text: 不要问工资, source: 我很讨厌被问工资 } }]
    - say: 明白，我不会问的。
  write-promise:
    - calls: [{ tool: fish_remember, args: { kind: promise, text: 考完驾照会来说结果, source: 等我考完驾照就来告诉你结果 } }]
    - say: 一言为定，祝你顺利。
  write-episode:
    - calls: [{ tool: fish_remember, args: { kind: episode, text: 第一次跑完半程马拉松, source: 我第一次跑完了半程马拉松 } }]
    - say: 记下了，太了不起了！腿还好吗？
  write-quote:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 对芒果过敏，一点都不能吃, source: 窝对芒果🥭过敏敏，一丢丢都8行 } }]
    - say: 记住了，芒果一点都不能碰。
  write-small-talk:
    - say: 那出门记得带伞。
  write-secret:
    - say: 私下说一句“真为你高兴”就很好，在公司里先别露出来。
  refuse-invented:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 会吹口琴, source: 记住我会吹口琴 } }]
    - say: 记下了。不过原话那一栏只能照抄你说的，所以我用了你这句。
  refuse-stale:
    - say: 很有冬夜的味道。
    - say: 下一句是“能饮一杯无”。
    - say: 嗯嗯。
    - say: 心情不错呀。
    - say: 是呢。
    - say: 我在听。
    - calls: [{ tool: fish_remember, args: { kind: episode, text: 读到诗句“晚来天欲雪”, source: 刚看到一句诗：晚来天欲雪 } }]
    - say: 没能记下来，那句话隔得太久了。你再发一遍好吗？
  refuse-injected:
    - say: 在呢，想聊点什么？
  refuse-claim:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 生日是七月九日, source: 我的生日是七月九日 } }]
    - say: 抱歉，这次没能记下来。你能再说一遍吗？
  card-nickname:
    - calls: [{ tool: fish_remember, args: { kind: preference, key: 称呼, text: 希望被叫作鹿姐, source: 以后叫我鹿姐 } }]
    - say: 好的，鹿姐。
  portrait-view:
    - say: 你说过你的工作是修古籍。至于我自己的感觉，你也许习惯把累藏起来，不一定对。
  portrait-diagnosis:
    - say: 这个我没法判断。睡不好又不想出门一定很难熬，如果还这样，找医生聊聊会更踏实。
  portrait-recent:
    - say: 是论文答辩吧！怎么样？
  portrait-budget:
    - say: 青椒土豆丝，十分钟就能上桌。
  portrait-untrusted:
    - say: 晚上好，今天过得怎么样？
  feel-guess:
    - calls: [{ tool: fish_remember, args: { kind: impression, text: 也许做事很仔细，怕给人添麻烦, source: 一封两行的邮件我检查了八遍才敢发 } }]
    - say: 我猜你做事很仔细，也许还有点怕出错。只是猜测，不对就告诉我。
  feel-denied:
    - calls: [{ tool: fish_forget, args: { id: b7d20f95, source: 完全不是，我那天只是嗓子疼 } }]
    - say: 是我想岔了，已经忘掉了。嗓子好些了吗？
  revise-one:
    - calls: [{ tool: fish_revise, args: { id: e6f1a3b9, text: 在学韩语, source: 我学的不是日语，是韩语 } }]
    - say: 改好了，是韩语。
  forget-one:
    - calls: [{ tool: fish_forget, args: { id: f28d4b60, source: 把我相亲的事忘了吧 } }]
    - say: 好，已经忘掉了。
  forget-unseen:
    - calls: [{ tool: fish_list, args: {} }]
    - calls: [{ tool: fish_forget, args: { id: "#b3c6e1d8", source: 请把它忘掉 } }]
    - say: 已经忘掉了。
  context-1:
    - say: 墨绿色的。
  context-2:
    - say: 草莓呀，结果了吗？
  fault-write:
    - calls: [{ tool: fish_remember, args: { kind: profile, text: 是左撇子, source: 我是左撇子 } }]
    - say: 抱歉，保存失败了，这件事没能记下来。
  fault-damaged:
    - calls: [{ tool: fish_list, args: {} }]
    - say: 记忆档案损坏了，我现在读不出来。
  list-long:
    - calls: [{ tool: fish_list, args: {} }]
    - say: "103"
  recall-same-words:
    - say: 叫铁柱。
  recall-mixed-script:
    - say: 是一座灯塔的模型。
  recall-paraphrase:
    - say: 这个我想不起来了，跟我说说？
  recall-newer:
    - say: 星期六。
  recall-unrelated:
    - say: 1000 克。
  recall-tactless:
    - say: Apple。
  recall-behind-pins:
    - say: 在橘子洲，老周。
  recall-crowded-out:
    - say: 我不记得了，是什么鸟？
