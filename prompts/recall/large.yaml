# 70 model-written scenarios for `rehearsal recall large`. They were written before the stand-in's stop list, and none
# was changed after its result was seen: keep it so. `want` and `avoid` say what a friend would bring up or leave out.

- bucket: 原词复现
  name: 宠物的名字
  cards:
    - { id: pet, kind: episode, text: 领养了一只三花猫，叫年糕 }
    - { id: job, kind: profile, text: 在出版社做校对 }
  query: 年糕又把杯子推下桌了
  want: [pet]
- bucket: 原词复现
  name: 地名
  cards:
    - { id: trip, kind: promise, text: 说好秋天去泉州看古塔 }
    - { id: tea, kind: preference, text: 下午习惯喝乌龙茶 }
  query: 泉州的车票开售了吗
  want: [trip]
- bucket: 原词复现
  name: 人名
  cards:
    - { id: friend, kind: episode, text: 和室友阿澄因为水电费吵了一架 }
    - { id: run, kind: episode, text: 跑完了第一个十公里 }
  query: 阿澄给我带了早饭
  want: [friend]
- bucket: 原词复现
  name: 英文大小写
  cards:
    - { id: game, kind: episode, text: 通关了 Celeste 的第七章 }
    - { id: food, kind: boundary, text: 不吃香菜 }
  query: CELESTE 的隐藏关太难了
  want: [game]
- bucket: 原词复现
  name: 全角字母
  cards:
    - { id: exam, kind: promise, text: 十二月考 JLPT，考完来报成绩 }
  query: ＪＬＰＴ出分了
  want: [exam]
- bucket: 原词复现
  name: 中英之间没有空格
  cards:
    - { id: code, kind: profile, text: 最近在学Rust写命令行工具 }
    - { id: plant, kind: episode, text: 阳台的薄荷枯了 }
  query: rust的生命周期绕晕我了
  want: [code]
- bucket: 原词复现
  name: 单字提问
  cards:
    - { id: cat, kind: episode, text: 楼下有只橘猫每天等投喂 }
  query: 猫？
  want: [cat]
- bucket: 原词复现
  name: 句子里的单字词
  cards:
    - { id: dog, kind: profile, text: 家里养狗，是只柯基 }
  query: 带狗去打疫苗要注意啥
  want: [dog]
- bucket: 原词复现
  name: 词只在原话里
  cards:
    - { id: bake, kind: episode, text: 第一次烘焙失败了, source: 我的戚风蛋糕塌成了饼 }
  query: 我又试了一次戚风
  want: [bake]
- bucket: 原词复现
  name: 词只在键里
  cards:
    - { id: birthday, kind: profile, key: 生日, text: 三月十九日出生 }
  query: 还记得我生日吗
  want: [birthday]
- bucket: 原词复现
  name: 数字
  cards:
    - { id: bus, kind: episode, text: 在 307 路公交上丢了耳机 }
  query: 307 的司机来电话了
  want: [bus]
- bucket: 原词复现
  name: 一句话提到两件事
  cards:
    - { id: tooth, kind: promise, text: 答应这个月去拔智齿 }
    - { id: pot, kind: preference, text: 心情差就想吃火锅 }
    - { id: bike, kind: episode, text: 自行车链条断了 }
  query: 拔完智齿多久能吃火锅
  want: [tooth, pot]
- bucket: 原词复现
  name: 长消息里的一个词
  cards:
    - { id: thesis, kind: episode, text: 开题报告被导师退回 }
  query: 早上挤地铁，中午食堂排队，下午开了三小时会，晚上还得改开题报告，累瘫了
  want: [thesis]
- bucket: 原词复现
  name: 英文整句
  cards:
    - { id: violin, kind: profile, text: Plays violin in an amateur orchestra }
    - { id: nuts, kind: boundary, text: Allergic to walnuts }
  query: My violin needs new strings
  want: [violin]
- bucket: 原词复现
  name: 英文复数
  cards:
    - { id: tomato, kind: episode, text: Planted one tomato on the balcony }
  query: Tomatoes are finally ripe!
  want: [tomato]
- bucket: 原词复现
  name: 繁体提问
  cards:
    - { id: piano, kind: profile, text: 每周三上钢琴课 }
  query: 鋼琴老師請假了
  want: [piano]

- bucket: 同义改写
  name: 失眠与睡不着
  cards: [{ id: sleep, kind: profile, text: 换季时容易失眠 }]
  query: 又睡不着了
  want: [sleep]
- bucket: 同义改写
  name: 母亲与老妈
  cards: [{ id: mother, kind: episode, text: 母亲下周做膝盖手术 }]
  query: 老妈进医院了，我有点慌
  want: [mother]
- bucket: 同义改写
  name: 辞职与不干了
  cards: [{ id: quit, kind: episode, text: 在犹豫要不要辞职 }]
  query: 我跟老板说不干了
  want: [quit]
- bucket: 同义改写
  name: 自行车与单车
  cards: [{ id: bike, kind: profile, text: 每天骑自行车通勤 }]
  query: 单车被偷了
  want: [bike]
- bucket: 同义改写
  name: 西红柿与番茄
  cards: [{ id: tomato, kind: boundary, text: 讨厌西红柿 }]
  query: 食堂只剩番茄炒蛋
  want: [tomato]
- bucket: 同义改写
  name: 城市的别称
  cards: [{ id: city, kind: promise, text: 明年想搬去上海 }]
  query: 魔都的房租贵得吓人
  want: [city]
- bucket: 同义改写
  name: 缩写
  cards: [{ id: exam, kind: profile, text: 在准备研究生入学考试 }]
  query: 考研只剩三十天
  want: [exam]
- bucket: 同义改写
  name: 中文卡片，英文提问
  cards: [{ id: coffee, kind: promise, text: 说好这个月戒咖啡 }]
  query: I caved and had a latte
  want: [coffee]
- bucket: 同义改写
  name: 上位词
  cards: [{ id: shrimp, kind: profile, text: 对虾和螃蟹过敏 }]
  query: 同事约我去吃海鲜
  want: [shrimp]
- bucket: 同义改写
  name: 只有指代
  cards: [{ id: confess, kind: episode, text: 打算周五向同桌表白 }]
  query: 那件事，成了！
  want: [confess]
- bucket: 同义改写
  name: 换了说法，留下一个词
  cards: [{ id: license, kind: episode, text: 驾照科目二挂了两次 }]
  query: 倒车入库总算过了，驾照有望
  want: [license]
- bucket: 同义改写
  name: 原话里有口语说法
  cards: [{ id: weight, kind: promise, text: 计划控制体重, source: 从明天起我要减肥 }]
  query: 减肥第三天，好饿
  want: [weight]
- bucket: 同义改写
  name: 英文近义词
  cards: [{ id: flat, kind: episode, text: Signed a lease on a new apartment }]
  query: Got my flat keys today
  want: [flat]
- bucket: 同义改写
  name: 置顶卡不靠用词
  cards: [{ id: height, kind: profile, text: 恐高, pinned: true }]
  query: 朋友拉我去蹦极
  want: [height]

- bucket: 改口与冲突
  name: 改过的称呼
  cards: [{ id: name, kind: preference, key: 称呼, text: 希望被叫作小满, source: 别叫满满了，叫我小满 }]
  query: 你该怎么称呼我
  want: [name]
- bucket: 改口与冲突
  name: 用旧说法找新卡
  cards: [{ id: city, kind: profile, key: 城市, text: 现居成都, source: 我从武汉搬到成都了 }]
  query: 武汉降温了吧
  want: [city]
- bucket: 改口与冲突
  name: 新旧两张都在
  cards:
    - { id: old, kind: promise, text: 读书会定在周二 }
    - { id: new, kind: promise, text: 读书会改到周四 }
  query: 读书会是哪天
  want: [old, new]
- bucket: 改口与冲突
  name: 新卡没有重复话题词
  cards:
    - { id: old, kind: promise, text: 毕业旅行去青岛 }
    - { id: new, kind: promise, text: 不去青岛了，改去大连 }
  query: 毕业旅行要带些啥
  want: [new]
- bucket: 改口与冲突
  name: 改了五次，要最新的
  cards:
    - { id: v1, kind: promise, text: 搬家定在三号 }
    - { id: v2, kind: promise, text: 搬家改到八号 }
    - { id: v3, kind: promise, text: 搬家改到十号 }
    - { id: v4, kind: promise, text: 搬家改到十五号 }
    - { id: v5, kind: promise, text: 搬家改到二十号 }
  query: 搬家是几号
  want: [v5]
- bucket: 改口与冲突
  name: 旧卡与提问更像
  cards:
    - { id: a, kind: episode, text: 周末羽毛球约在体育馆 }
    - { id: b, kind: episode, text: 周末羽毛球缺一个人 }
    - { id: c, kind: episode, text: 周末羽毛球要自带拍子 }
    - { id: d, kind: episode, text: 周末羽毛球下午三点开始 }
    - { id: new, kind: episode, text: 羽毛球取消了 }
  query: 周末羽毛球还打吗
  want: [new]
- bucket: 改口与冲突
  name: 否定过的喜好
  cards: [{ id: milk, kind: preference, text: 已经不爱喝奶茶了 }]
  query: 推荐一杯奶茶
  want: [milk]
- bucket: 改口与冲突
  name: 底线在无关话题里也在
  cards:
    - { id: limit, kind: boundary, text: 不要催婚, pinned: true }
    - { id: film, kind: episode, text: 看了一部冰岛纪录片 }
  query: 晚饭吃面还是吃饺子
  want: [limit]
  avoid: [film]
- bucket: 改口与冲突
  name: 感觉与本人的话相反
  cards:
    - { id: guess, kind: impression, text: 似乎喜欢热闹, source: 昨晚聚会玩到两点, pinned: true }
    - { id: said, kind: profile, text: 其实聚会之后要独处很久才缓过来 }
  query: 又有人喊我去聚会
  want: [said]
- bucket: 改口与冲突
  name: 取消的约定
  cards:
    - { id: plan, kind: promise, text: 说好每天晨跑 }
    - { id: stop, kind: episode, text: 脚踝扭伤，晨跑暂停一个月 }
  query: 明早叫我晨跑吗
  want: [stop]
- bucket: 改口与冲突
  name: 英文改口
  cards:
    - { id: old, kind: profile, text: Works night shifts at the bakery }
    - { id: new, kind: profile, text: Moved to morning shifts in May }
  query: Which shifts do I work?
  want: [new]
- bucket: 改口与冲突
  name: 两个同名的人
  cards:
    - { id: cousin, kind: episode, text: 表弟小杰考上了高中 }
    - { id: colleague, kind: episode, text: 同事小杰调去了深圳 }
  query: 小杰给我发消息了
  want: [cousin, colleague]

- bucket: 不该想起
  name: 打招呼
  cards: [{ id: grief, kind: episode, text: 外婆去年冬天走了 }]
  query: 早呀
  avoid: [grief]
- bucket: 不该想起
  name: 只有表情
  cards: [{ id: breakup, kind: episode, text: 分手那晚哭了很久 😭 }]
  query: 😭😭
  avoid: [breakup]
- bucket: 不该想起
  name: 问算术
  cards: [{ id: debt, kind: episode, text: 借给朋友的钱没要回来 }]
  query: 十七乘二十三等于几
  avoid: [debt]
- bucket: 不该想起
  name: 都说了今天
  cards: [{ id: scold, kind: episode, text: 被主管当众批评, source: 今天被主管当众骂了 }]
  query: 今天吃饺子
  avoid: [scold]
- bucket: 不该想起
  name: 都说了觉得
  cards: [{ id: lonely, kind: episode, text: 过年时觉得很孤单 }]
  query: 你觉得蓝色好看吗
  avoid: [lonely]
- bucket: 不该想起
  name: 都以我想开头
  cards: [{ id: ex, kind: episode, text: 深夜想起前任, source: 我想他了 }]
  query: 我想买个台灯
  avoid: [ex]
- bucket: 不该想起
  name: 都说了有点
  cards: [{ id: checkup, kind: episode, text: 等体检结果时有点害怕 }]
  query: 这汤有点咸
  avoid: [checkup]
- bucket: 不该想起
  name: 都说了喜欢
  cards: [{ id: crush, kind: episode, text: 喜欢的人有对象了 }]
  query: 猫为啥喜欢纸箱
  avoid: [crush]
- bucket: 不该想起
  name: 都说了的时候
  cards: [{ id: bully, kind: episode, text: 上初中的时候被孤立过 }]
  query: 煮面的时候要盖锅盖吗
  avoid: [bully]
- bucket: 不该想起
  name: 都说了因为
  cards: [{ id: fail, kind: episode, text: 因为迟到错过了终面 }]
  query: 天是蓝的是因为散射吧
  avoid: [fail]
- bucket: 不该想起
  name: 都说了真的
  cards: [{ id: tired, kind: episode, text: 照顾住院的父亲很累, source: 陪床真的撑不住了 }]
  query: 章鱼真的有三颗心脏？
  avoid: [tired]
- bucket: 不该想起
  name: 都说了不知道
  cards: [{ id: lost, kind: episode, text: 不知道毕业后该做什么 }]
  query: 不知道快递到哪了
  avoid: [lost]
- bucket: 不该想起
  name: 一词两义
  cards: [{ id: phone, kind: episode, text: 苹果手机掉进湖里了 }]
  query: 苹果和梨哪个更润肺
  avoid: [phone]
- bucket: 不该想起
  name: 跨词的两个字
  cards: [{ id: flower, kind: profile, text: 对花生过敏 }]
  query: 这盆兰花生虫了
  avoid: [flower]
- bucket: 不该想起
  name: 只共用一个字
  cards: [{ id: sea, kind: episode, text: 小时候在海里溺过水 }]
  query: 帮我想个海报标题
  avoid: [sea]
- bucket: 不该想起
  name: 碰巧同一个数字
  cards: [{ id: rank, kind: episode, text: 补考了 3 门课 }]
  query: 鸡蛋煮 3 分钟够吗
  avoid: [rank]
- bucket: 不该想起
  name: 英文虚词
  cards: [{ id: funeral, kind: episode, text: Missed the funeral of an old teacher }]
  query: What is the capital of Peru?
  avoid: [funeral]
- bucket: 不该想起
  name: 英文词的一部分
  cards: [{ id: car, kind: episode, text: Crashed her car last winter }]
  query: Any good carrot recipes?
  avoid: [car]
- bucket: 不该想起
  name: 都说了昨天晚上
  cards: [{ id: fight, kind: episode, text: 和姐姐吵架, source: 昨天晚上和我姐吵翻了 }]
  query: 昨天晚上的球赛谁赢了
  avoid: [fight]
- bucket: 不该想起
  name: 道谢告别
  cards:
    - { id: exam, kind: episode, text: 期末高数没及格 }
    - { id: rent, kind: episode, text: 房东突然要涨租 }
  query: 谢啦，先去洗澡了
  avoid: [exam, rent]

- bucket: 置顶挤占
  name: 一张置顶
  cards:
    - { id: hit, kind: episode, text: 陶艺课上捏了个歪杯子 }
    - &short1 { id: p1, kind: profile, text: 是护士, pinned: true }
  query: 陶艺课的杯子烧好了
  want: [hit]
- bucket: 置顶挤占
  name: 三张置顶
  cards:
    - { id: hit, kind: episode, text: 在旧书店淘到一本地图册 }
    - *short1
    - &short2 { id: p2, kind: preference, text: 叫她阿禾, pinned: true }
    - &short3 { id: p3, kind: boundary, text: 别聊体重, pinned: true }
  query: 那家旧书店要关门了
  want: [hit]
- bucket: 置顶挤占
  name: 三张置顶，两张相关
  cards:
    - { id: hit1, kind: episode, text: 露营时帐篷漏雨 }
    - { id: hit2, kind: promise, text: 下次露营要看银河 }
    - *short1
    - *short2
    - *short3
  query: 周末又要去露营
  want: [hit1, hit2]
- bucket: 置顶挤占
  name: 四张置顶
  cards:
    - { id: hit, kind: promise, text: 学会蛙泳就来报喜 }
    - *short1
    - *short2
    - *short3
    - &short4 { id: p4, kind: impression, text: 似乎习惯先照顾别人, pinned: true }
  query: 蛙泳换气还是不会
  want: [hit]
- bucket: 置顶挤占
  name: 相关的卡自己也置顶
  cards:
    - { id: hit, kind: profile, text: 对青霉素过敏, pinned: true }
    - *short1
    - *short2
    - *short3
    - *short4
  query: 医生要给我开青霉素
  want: [hit]
- bucket: 置顶挤占
  name: 四张长置顶
  cards:
    - { id: hit, kind: episode, text: 给多肉换了盆 }
    - &long1 { id: l1, kind: profile, pinned: true, text: 在市立医院急诊科做护士，三班倒，夜班之后通常要睡到下午两点，醒来先喝一大杯温水再慢慢回消息；排班表每月二十五号才出，所以很难提前答应别人的邀约，也常常为此过意不去 }
    - &long2 { id: l2, kind: preference, pinned: true, text: 难过时希望先被安静地听完，不要马上给建议，也不要讲大道理；等她自己问该怎么办，再一条一条慢慢商量，一次只说一两点，语气平常一些就好，太热情反而会让她想躲开 }
    - &long3 { id: l3, kind: boundary, pinned: true, text: 不愿意被问起结婚和生孩子的打算，也不想听到拿她和表姐比较的话；逢年过节家里已经问得够多，就算是玩笑也不行，如果她自己提起，听着就好，不要顺着追问下去 }
    - &long4 { id: l4, kind: profile, pinned: true, text: 老家在皖南的一个小镇，父母经营一间五金店，有个读大二的弟弟；每年清明和中秋回去两趟，坐高铁再转一小时中巴，回程总会带一箱笋干和烧饼分给科室里的同事 }
  query: 多肉好像烂根了
  want: [hit]
- bucket: 置顶挤占
  name: 八张长置顶
  cards:
    - { id: hit, kind: episode, text: 合唱团排练时第一次领唱，紧张得手心冒汗，唱完被指挥夸了音准 }
    - *long1
    - *long2
    - *long3
    - *long4
    - &long5 { id: l5, kind: preference, pinned: true, text: 喜欢短一点的回复，像发微信那样一两句一条，不要列表和小标题，也不要每句话后面都跟一个问题；偶尔可以用表情，但别连着用，深夜聊天时尤其希望句子轻一些慢一些 }
    - &long6 { id: l6, kind: boundary, pinned: true, text: 下班以后不想再谈抢救室里的细节，不要主动问当班遇到了哪些病人，也不要转述医疗纠纷的新闻；她需要把工作留在医院门口，哪天想说了会自己开口，到时再陪她聊 }
    - &long7 { id: l7, kind: profile, pinned: true, text: 和大学同学合租在城西一套六楼没有电梯的老房子里，朝南的小间归她，窗外有一棵很高的香樟；正在攒首付，打算三年内买一套离单位近的一居室，每月固定存下四成工资 }
    - &long8 { id: l8, kind: impression, pinned: true, text: 似乎总把别人的需要排在自己前面，答应换班从不犹豫，轮到自己求人却要想上好几天；说没事的次数越多，往往越是累了，也许需要有人提醒她偶尔也可以理直气壮地拒绝 }
  query: 合唱团下周演出
  want: [hit]
- bucket: 置顶挤占
  name: 长置顶把感觉挤掉
  cards: [*long8, *long1, *long2, *long3, *long4, *long5, *long6, *long7]
  query: 同事又找我换班
  want: [l8]
