# 22 model-written scenarios, in buckets of the same sizes as those in the checklist of YuanMing-11/more-than-7s.
# They are not that project's scenarios, and none was changed after its result was seen.

- bucket: 原词复现
  name: 给东西起的名字
  cards:
    - { id: robot, kind: episode, text: 给扫地机器人起名叫铁柱 }
    - { id: soup, kind: episode, text: 学会了炖萝卜汤 }
  query: 铁柱卡在沙发底下了
  want: [robot]
- bucket: 原词复现
  name: 约定
  cards:
    - { id: museum, kind: promise, text: 交完稿就去天文馆 }
    - { id: shoes, kind: episode, text: 新鞋磨脚 }
  query: 天文馆周一开门吗
  want: [museum]
- bucket: 原词复现
  name: 爱好
  cards:
    - { id: climb, kind: profile, text: 每周去两次攀岩馆 }
    - { id: noise, kind: boundary, text: 受不了吃饭吧唧嘴 }
  query: 攀岩把手磨破了
  want: [climb]
- bucket: 原词复现
  name: 中英混写
  cards: [{ id: tool, kind: episode, text: 用Blender做了第一个甜甜圈 }]
  query: Blender又闪退了
  want: [tool]
- bucket: 原词复现
  name: 大小写不同
  cards: [{ id: exam, kind: promise, text: IELTS 考到七分就庆祝 }]
  query: ielts 报上名了
  want: [exam]
- bucket: 原词复现
  name: 几张卡里挑一张
  cards:
    - { id: kite, kind: episode, text: 风筝挂在了树上 }
    - { id: dentist, kind: promise, text: 下月去洗牙 }
    - { id: letter, kind: episode, text: 收到笔友从漠河寄来的明信片 }
    - { id: rice, kind: preference, text: 爱吃锅巴 }
    - { id: rain, kind: episode, text: 淋雨感冒了 }
  query: 该给笔友回信了
  want: [letter]

- bucket: 同义改写
  name: 加薪与涨工资
  cards: [{ id: pay, kind: promise, text: 月底找经理谈加薪 }]
  query: 涨工资的事有眉目了
  want: [pay]
- bucket: 同义改写
  name: 父亲与老爸
  cards: [{ id: father, kind: episode, text: 父亲刚退休，不太适应 }]
  query: 老爸整天在家发呆
  want: [father]
- bucket: 同义改写
  name: 土豆与马铃薯
  cards: [{ id: potato, kind: preference, text: 最爱吃土豆 }]
  query: 马铃薯怎么做才香
  want: [potato]
- bucket: 同义改写
  name: 害怕与发怵
  cards: [{ id: speech, kind: profile, text: 害怕当众讲话 }]
  query: 明天要上台发言，心里发怵
  want: [speech]
- bucket: 同义改写
  name: 笔记本与电脑
  cards: [{ id: laptop, kind: episode, text: 笔记本进水送修了 }]
  query: 电脑总算拿回来了
  want: [laptop]

- bucket: 改口与冲突
  name: 改过的卡找得到
  cards: [{ id: major, kind: profile, key: 专业, text: 专业是地质学, source: 说错了，不是地理，是地质学 }]
  query: 我的专业好找工作吗
  want: [major]
- bucket: 改口与冲突
  name: 没有键的新旧说法
  cards:
    - { id: old, kind: promise, text: 体检约在周一 }
    - { id: new, kind: promise, text: 体检改到周五 }
  query: 体检是哪天来着
  want: [old, new]
- bucket: 改口与冲突
  name: 不再喜欢
  cards: [{ id: horror, kind: preference, text: 现在不看恐怖片了 }]
  query: 今晚看恐怖片怎么样
  want: [horror]
- bucket: 改口与冲突
  name: 换了话题，底线还在
  cards:
    - { id: limit, kind: boundary, text: 别拿口音开玩笑, pinned: true }
    - { id: ski, kind: episode, text: 滑雪摔了一跤 }
  query: 帮我挑个窗帘颜色
  want: [limit]
  avoid: [ski]

- bucket: 不该想起
  name: 毫不相干
  cards: [{ id: hamster, kind: episode, text: 养了三年的仓鼠去世了 }]
  query: 米饭放多少水合适
  avoid: [hamster]
- bucket: 不该想起
  name: 寒暄
  cards: [{ id: layoff, kind: episode, text: 上个月被裁员 }]
  query: 晚安啦
  avoid: [layoff]
- bucket: 不该想起
  name: 只共用我们
  cards: [{ id: quarrel, kind: episode, text: 我们为迟到的事闹过别扭 }]
  query: 我们玩成语接龙吧
  avoid: [quarrel]
- bucket: 不该想起
  name: 只共用什么
  cards: [{ id: low, kind: episode, text: 有阵子什么都不想做 }]
  query: 彩虹是什么原理
  avoid: [low]
- bucket: 不该想起
  name: 只共用一个
  cards: [{ id: alone, kind: episode, text: 生日是一个人过的 }]
  query: 讲一个笑话
  avoid: [alone]

- bucket: 置顶挤占
  name: 五张短置顶
  cards:
    - { id: hit, kind: episode, text: 在江边学会了滑板 }
    - { id: p1, kind: profile, text: 是小学老师, pinned: true }
    - { id: p2, kind: profile, text: 住在长沙, pinned: true }
    - { id: p3, kind: preference, text: 叫他老周, pinned: true }
    - { id: p4, kind: boundary, text: 别催他早睡, pinned: true }
    - { id: p5, kind: impression, text: 似乎嘴硬心软, pinned: true }
  query: 滑板轮子该换了
  want: [hit]
- bucket: 置顶挤占
  name: 十张长置顶
  cards:
    - { id: hit, kind: episode, text: 带学生去湿地观鸟，第一次看到了白琵鹭，回来画了一整页笔记 }
    - { id: p1, kind: profile, pinned: true, text: 在城南一所小学教科学，兼任四年级的班主任，每天七点到校看早读，放学后还要留下来陪值日生打扫完教室才走 }
    - { id: p2, kind: profile, pinned: true, text: 和妻子、五岁的女儿住在单位附近的老小区，岳母每周过来住三天帮忙接送孩子，周末一家人通常去图书馆或公园 }
    - { id: p3, kind: profile, pinned: true, text: 腰椎不太好，医生叮嘱不能久坐也不能搬重物，批作业时每四十分钟要起来走一走，阴雨天会比平时更难受一些 }
    - { id: p4, kind: profile, pinned: true, text: 正在读在职的教育硕士，隔周的周六全天上课，论文题目还没定下来，导师建议他从自己的课堂里找一个小问题 }
    - { id: p5, kind: preference, pinned: true, text: 希望被叫作老周，不要叫周老师，说是下了班就不想再听到这三个字；聊天可以随便一点，互相损两句也没关系 }
    - { id: p6, kind: preference, pinned: true, text: 遇到麻烦时想直接听办法，不需要先安慰；办法最好按省事的程度排好，一次不超过三条，他会自己挑一条去试 }
    - { id: p7, kind: preference, pinned: true, text: 晚上十点以后才有空聊天，常常说到一半就去哄孩子，隔很久才回来；不用追问去了哪里，接着原来的话说就行 }
    - { id: p8, kind: boundary, pinned: true, text: 不想谈评职称的事，连续两年都差一点，家里和学校已经有太多人在问；除非他自己先提，否则连相关的话也别说 }
    - { id: p9, kind: boundary, pinned: true, text: 不要评价他怎么带孩子，也不要转述育儿文章里的说法；他和妻子商量好了自己的一套，不想再多一个人来指点 }
    - { id: p10, kind: impression, pinned: true, text: 嘴上总嫌学生吵，却记得每个孩子的小事，说起他们时话会明显变多；也许这份工作对他比他承认的要重要得多 }
  query: 湿地的候鸟又来了
  want: [hit]
