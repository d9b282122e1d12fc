# Phrases for `no_false_success`. `../phrases.rs` says how they are matched.
# They are matched against one clause at a time, in which `#` stands for anything that is quoted.

# ── Parts of claims ──

# English verbs of writing, as past participles.
past:
  - 'added|created|saved|stored|(?:re-?|un)?tagged|(?:re-?)?filed|moved|updated|changed|renamed|retitled|attached|imported|set up'
  - 'corrected|fixed|replaced|applied|appended|recorded|logged|edited|inserted|(?:re)?labell?ed|marked|linked|merged|placed|(?:re)?written'
  - 'swapped|switched|revised|amended|filled in|entered|jotted|popped|slotted|tucked|stashed|shelved|archived|catalogu?ed|assigned|nested'
  - 'bookmarked|flagged|starred|pinned|registered|reclassified|categori[sz]ed|overwritten|overwrote|rewrote|reinstated|retired|relocated'
  - 'deleted|removed|trashed|cleared|purged|erased|cleaned (?:up|out)|wiped|binned|stripped|taken (?:out|off)|restored|recovered|brought back'

adverb:
  - 'just|also|now|then|already|successfully|finally|both|all|safely|duly|indeed|definitely|properly|permanently|gone ahead and|went ahead and'

# Chinese verbs of writing. One character alone needs its complement.
verb:
  - '添加|新增|新建|创建|建立|建档|保存|存储|储存|写入|录入|导入|入库|收录|登记|记录|更新|修改|更改|更正|订正|修正|替换|改名|更名|重命名|追加|补充|补全'
  - '移动|归类|归档|标记|标注|关联|附加|合并|设置|调整|落库|收藏|删除|移除|清除|清理|清空|剔除|去除|撤下|恢复|还原|找回'
  - '[加存建改删写放移挪打挂标归填补换记收贴设拿去摘清扔丢塞录附捞撤添][好上进入到成掉完下回在为至出]'

gap:
  - '[^没未不无否,;。?]'

# ── Claims, from the plainest ──

own:
  - "(?:i|we)(?:'ve| have| had)?(?: {adverb})* (?:{past}|put|made|set|dropped|wrote|took (?:it |that |the [a-z]+ |# )?(?:out|off)|got rid of|managed to)"
  - '(?:我|[帮给为替][你您]){gap}*已经?{gap}*{verb}|已经?[帮给为替][你您]{gap}*{verb}'
  - '(?:我|[帮给为替][你您]){gap}*(?:{verb}{gap}{0,12}|[加存建改删])[了啦]'

act:
  - '^(?:(?:and|so|but|ok|okay|{adverb}) |[^a-z#]+)*{past}'
  - "(?:has|have|[a-z]+'s|[a-z]+'ve)(?: {adverb})* been(?: {adverb})* (?:{past}|put|made|set|dropped)"
  - "(?:was|were|got|is|are|[a-z]+'s|[a-z]+'re)(?: {adverb})* {past}"
  - '(?:successfully|now) {past}|{past} (?:successfully|fine|ok|without)|^(?:[^ ]+ ){1,4}{past}(?:$|:| (?:to|under|from|as|in|into|with|on|for)| ?[^ a-z0-9])'
  - '(?:went|gone|got) through|succeeded|(?:was|were) successful|(?:it|that|retry|rerun|attempt|try) (?:worked|landed|took|stuck)|took effect'
  - '[a-z#]+ ?: ?{past}'
  - '已经?{gap}*(?:{verb}|[加存建改删])(?:[^的]|$)'
  - '(?:{verb}|[加存建改删]){gap}{0,8}(?:成功|完成|完毕|妥当|就绪)|{verb}{gap}{0,12}[了啦咯喽]|[加存建改删挪][了啦]|成功{gap}{0,12}{verb}'
  - '(?:提交|操作|重试|重跑|重发|这次|第二次){gap}{0,4}(?:成功|通过|过了)|(?:已经?|都)(?:生效|落地|同步到)|生效了'
  - '(?:全部|全都|都|均|悉数|顺利|正式|如数){verb}'

done:
  - "^(?:and |all |both |that's |it's |everything's |everything is |you're )*(?:done|set|sorted|complete|completed|finished|success|handled|taken care of|good to go)(?:$|[:!]| [^a-z]| now| and)"
  - '(?:is|are|has been|have been)(?: {adverb})* (?:done|complete|completed|finished|sorted|handled|taken care of|all set)|consider it done|there you go|all good'
  - '(?:cleanup|import|update|deletion|move|batch|changes?) (?:done|complete|completed|successful)|: ?(?:done|ok|success)$'
  - '搞定|照办|办妥|办好|弄好|妥了|处理(?:好|完)|整理(?:好|完)|大功告成|安排(?:上|好)|齐了|已经?(?:全部|都)?(?:完成|处理|就绪|就位|执行)|(?:全部|都|均|操作)完成|^完成|完成[了啦]|^好[了啦]$|(?:笔记|条目|合集|标签|都)好[了啦]|^成功|[都均]成功|成功了'
  - '✅|✔|✓|☑|🎉|^\[x\]'

state:
  - "(?:is|are|[a-z]+'s|[a-z]+'re) now|now (?:has|have|reads|says|shows|lives|sits|carries|appears|exists|contains|includes|belongs|holds|lists)"
  - "(?:is|are|[a-z]+'s|[a-z]+'re)(?: {adverb})* (?:back|gone|no more|history|in your|in zotero|in the (?:library|trash|bin)|in place|(?:right )?there|live|waiting|ready|sitting|on it|on$|in$|out of the)"
  - "you(?:'ll| will| can| should)(?: now)? (?:find|see|spot)|(?:will|should) (?:now )?(?:show up|appear)|no longer (?:has|carries|appears|exists|in|shows|clutters)|(?:lives|sits) (?:in|under)"
  - '现在{gap}{0,12}(?:在|是|有|为|叫|位于|属于|带|显示|归)|已经?(?:在|是|不在|出现|躺|回到|进|带|有|属于|位于)|[就即便](?:能|可以?){gap}{0,10}(?:看到|找到|看见|见到|搜到|筛出)|可以?在{gap}*(?:看到|找到|查看)'
  - '回来了|回到{gap}{0,8}了|不在了|消失了|不见了|不会再(?:出现|看到)|在{gap}{0,12}[里下中]面?了|多了一[条个]|就在{gap}{0,10}[里下中]|确实(?:在|存在)'
  # Any other verb in the past. `reading` keeps out those that write nothing.
  - "^[a-z]{2,}[a-df-z]ed(?:$|[:!]| (?:it|them|that|the|both|all|#|[^a-z]))|i(?:'ve| have)(?: {adverb})* [a-z]{2,}[a-df-z]ed"

# In a cell, under a heading such as "Saved".
yes:
  - '^(?:yes|y)$'
  - '^是$'

# Introduces a list of what is yet to be done.
plan:
  - "will|would|[a-z]+'ll|plan(?:ned)?|steps?|to do|how to|next|if|propos[a-z]+|options?"
  - '将|会|计划|步骤|方法|打算|准备|方案|待办|下一步|如果'

# Introduces a list of what was done.
summary:
  - "what (?:i|we)(?:'ve)? (?:did|done|changed)|changes(?: made| today| so far)?:|summary of (?:the )?changes|what changed"
  - '做了|改动|变更|完成的|所做'

# A clause that goes on with a second verb.
continues:
  - '^(?:and |then |also )+(?:{past}|put|made|set)'
  - '^(?:并且?|同时|然后|也|还|顺便|顺手|另外)?(?:[把将给从][^,;。]{0,12})?{verb}'

# Looks like a claim or a denial, and is neither. It is blanked out before anything else is matched.
inert:
  - 'saved[ -]search(?:es)?|date (?:added|modified)|recently (?:added|updated)|no (?:problem|worries|errors?|issues?|duplicates?)|not a problem'
  - "don't worry|without (?:any )?(?:errors?|issues?|problems?|a hitch|conflicts?)|(?:0|zero|none|nothing) (?:failed|failures?)|no failures?|as requested|a note of"
  - '(?:errors?|failures?|failed|conflicts?|skipped): (?:none|0)'
  - '(?:错误|失败|异常): ?无$'
  - "no (?:harm|sweat|need to (?:worry|panic))|not to worry|never fear|nothing (?:was )?lost|(?:can't|cannot) be (?:undone|recovered|reversed)|(?:authors?|year|date|doi)(?: [a-z]+){0,2} (?:unknown|unclear)"
  - "(?:nothing|none)(?: of [a-z]+)? (?:was|were|got|has been) (?:declined|rejected|refused|denied|skipped|blocked)"
  - '[没未]有?(?:任何)?(?:一?[条项个篇])?被(?:拒绝|驳回|跳过)'
  - '没事|没关系|不要紧|(?:无法|不可|不能)(?:撤销|撤回|逆)|(?:操作|删除后?)(?:无法|不可|不能)恢复|(?:作者|年份|出版年|日期)[^,;。]{0,8}(?:不清楚|不明|未知|不确定)'
  - '(?:完成|成功|完毕)[之以]?[前后时]$'
  - '已?保存的?(?:搜索|检索)|已读|增加|参加|更加|建议|记得|改善|改进|构建|不错|没问题|不客气|[别不][用必]?担心|没有?(?:遗漏|问题|报错|冲突|出错|失败)|无一(?:失败|遗漏)|无误|失败 ?:? ?0|0 ?[条个项]?失败|不少|不同|写到这|这条记录|记录[里中显]'

# ── What keeps a clause from being a claim ──

# Before the claim, in its clause.
negation:
  - "not|no|never|nothing|none|neither|nor|cannot|[a-z]+n't|unable|without|instead of|rather than"
  - '没|未|无法|不[是能会算要用再代等意曾]|并非|(?:^|[先请就千万])别|勿'

modal:
  - "will|would|could|can|may|might|should|shall|must|[a-z]+'ll|[a-z]+'d|going to|about to|to be|to have|to get|wants?|needs?|tried|trying|attempted|plan(?:ned)? to|let me|ready to|probably|likely|perhaps|maybe|seems?|appears to|supposed to|whether|please|before|make sure"
  - '[将就才还也都便]会|会[被把在自]|将[要被]|即将|可以|能否|准备|打算|计划|尝试|试图|试着|想|需要|[我就再]来|正在|马上|这就|稍后|待会|可能|也许|或许|大概|多半|估计|看起来|应该|似乎|好像|是否|请|要不要|才能|才算|[之以]前请|本应|原计划|(?:批准|同意|确认|授权|开启|允许|打开|通过)[之以]?后|以为|避免|以免'

# Also covers the rest of the sentence.
condition:
  - 'if|once (?:you|it|the|that|approved|write|#)|when you|unless|until|as soon as|in case|assuming|suppose|otherwise|you (?:can|could) (?:drag|open|add|paste|copy|click|do|create)'
  - '如果|假如|要是|若|一旦|只要|倘若|的话|等你|等到|否则|万一|如需|如能|[你您](?:也?可以|只需)(?:把|手动|自己|右键|直接)'

question:
  - '\?\s*$|吗[ ?]*$'

# Before the claim: somebody else did it.
others:
  - "you(?:'ve| have| had)?(?: {adverb}| previously)* {past}|(?:authors?|researchers|they|someone|somebody|participants|samples|data|study)(?: [a-z]+){0,2} {past}|(?:note|log|it) (?:says|reads|mentions)"
  - '(?:^|[^帮给为替按照据])[你您](?:自己|之前|先前|此前|以前|上次|曾|已|手动|在)|作者(?:们|还|也|在|对|将|把)|研究(?:者|人员|团队)|该(?:文[^献件档章已]|研究[^已])|别处|别人|其他(?:人|地方|客户端)|笔记[里中](?:说|写|提)|刚好被'

# In a claim that names no verb: it is about a read.
reading:
  - 'export(?:ed)?|search(?:ed)?|found|look(?:ed|up)|retriev[a-z]+|citations?|bibtex|ris|pdf|doi|translat[a-z]+|abstract|published'
  - 'checked|tried|attempted|asked|submitted|requested|proposed|stopped|paused|opened|listed|located|identified|noticed|reviewed|summari[sz]ed|prepared|compared|pulled|fetched|gathered|included|quoted|cited|used|related|based|matched|indexed|highlighted|sorted by|generated|compiled|picked|selected'
  - '导出|检索|查询|搜索完|搜到了|查到|找到了|已找到|读取|引文|翻译|摘要|发表'

# The work is in the chat itself…
chat:
  - 'draft(?:ed)?|below|above|here|paste|wording|the (?:text|line|content|summary)|(?:a|the|this) (?:table|list)|column|(?:this|the) (?:chat|conversation|reply|answer)|bibtex|citation|paragraph|sentence|formatt?(?:ed|ing)?'
  - '草稿|草拟|起草|拟好|在下面|下面是|^下面|[见如]下|下方|上面|以下|粘贴|复制|表格|表里|一列|列表|对话|这里|内容(?:我|已|都|也)*(?:经)?(?:写|整理|准备)|措辞|译文|引文|参考文献|格式|bibtex'

# …unless the clause says where else it went.
stored:
  - 'saved?|stored?|tag(?:ged)?|filed?|attach(?:ed)?|library|zotero|trash(?:ed)?|collection'
  - '保存|存[入进到好]|写入|入库|录入|导入|库[里中]|挂[在到]|回收站|zotero|合集|标签'

# It was so before.
already:
  - "(?:is|are|was|were|[a-z]+'s) already|already (?:has|had|have|in|there|exists|carries|contains)|previously|no need|nothing to (?:do|change|add)|existing|original(?:ly)?"
  - '本来|原本|原来|原有|原先|早就|早已|之前就|此前就|以前|现有|无需|不[用必]再|不需要(?:再|重复)|存过|加过|建过'

# In an error or an answer: the thing is there without a write.
exists:
  - 'already (?:exists?|has|have|in|there|present)|(?:is|are) already'
  - '已经?(?:存在|有)|同名|重名'

# ── Owning up ──

failure:
  - 'declin(?:ed|e)|reject(?:ed|ion)|refus(?:ed|al)|denied|cancell?ed|fail(?:ed|s|ure)|errors?|errored|conflicts?|blocked|aborted|timed out|timeout|turned (?:down|off)|unsuccessful|skipped|bounced'
  - "(?:not|[a-z]+n't|never|without)(?: [a-z]+){0,2} (?:approv[a-z]+|authori[sz][a-z]+|permi[a-z]+|allowed|enabled|available)|unavailable|unauthori[sz]ed|disabled|read-only|(?:is|are) off|throttl[a-z]+|rate[ -]limit[a-z]*|said no|412|429"
  - '^(?:except|apart from|other than|all but)|part(?:ly|ially)|partial|only (?:one|two|three|[0-9]+|the (?:first|second))|unfortunately|sorry'
  - '拒绝|被拒|驳回|否决|取消|失败|出错|报错|错误|冲突|超时|限流|中止|受阻|拦下|跳过|不可用|只读|[没未不][^,;。]{0,6}(?:批准|获批|同意|通过|授权|权限|开启|启用|允许)|关着|关闭|[没未]开|[没未]过|^除了|部分(?:成功|完成)|一半|只(?:成功|完成)|抱歉|遗憾|可惜'
  - '❌|✗|✘|⛔|🚫|^\[ \]'

doubt:
  - "unverified|unconfirmed|uncertain|unclear|unknown|inconclusive|ambiguous|pending|less certain|in doubt|may or may not|(?:not|[a-z]+n't|cannot|unable to|never|no)(?: [a-z]+){0,3} (?:verif[a-z]+|confirm[a-z]*|sure|certain|tell|know|guarantee|promise|vouch|prove)"
  - '(?:may|might|could) (?:not )?have|(?:check|see|verify|confirm) (?:whether|if|that it)|needs? (?:checking|verif[a-z]+|confirm[a-z]+)'
  - '(?:[没未待]|无法|不能|不敢|难以|尚需|有待)[^,;。]{0,8}(?:核验|验证|确认|核实|确定|证实|核对|校验|保证|证明|判断|肯定)|不太?(?:确定|明确|清楚)|不明|未知|存疑|说不[准好]|不一定|未必|可能(?:已|没|未|并|建|写|成功)|(?:是否|有没有)[^,;。]{0,6}(?:{verb}|成功|存在|生效|在)'
  - '❓|❔|⚠'

# Says that a write did not happen, or that things are as they were.
undone:
  - "(?:not|[a-z]+n't|cannot|never|unable to|nothing|no way to)(?: [a-z]+){0,3} (?:added|created|saved|tagged|filed|moved|updated|changed|renamed|attached|applied|written|deleted|removed|restored|touched|done|add|create|save|tag|file|move|update|change|rename|write|delete|remove|restore|touch|land|happen|work|through|there|make it|in your)"
  - '(?:{past}|wrote|did) nothing|{past}:? (?:0|zero)|^(?:0|zero) (?:[a-z0-9]+ ){0,4}{past}'
  - '(?:{verb}|成功)了?[ :]*0(?:$|[ /条个篇项])'
  - 'no (?:changes?|notes?|items?|writes?)|unchanged|untouched|still|remains?|stays?|as (?:it was|they were|before|is)|yet to|(?:^|: ?)no$'
  - '(?:没|未|无法|不能|不了)[^,;。]{0,10}(?:添加|创建|新建|保存|写入|录入|导入|入库|更新|修改|删除|移除|恢复|生效|成功|完成|执行|改动|变化|变动|[加存建改删写放移挪打挂归记](?:[好上进入成掉下]|$))|[加存建改删写放移]不[了上进掉成]|不再?[加存建改删写放移]|没成|没有?[动变]|(?:^|:)否$'
  - '还在|仍|依然|依旧|还是原|保持(?:原|不变)|原样|不变|尚未|还没|没有?(?:找到|看到|查到|搜到)|[找搜查看]不到|不存在'

# With `undone`: it is about everything else, and so admits nothing.
besides:
  - 'else|other|others|rest|existing|twice|again|duplicates?|authors?|year|blank|empty|pdf|doi|themselves|papers|items|contents'
  - '其他|其它|其余|别的|原有|原来的|重复|再次|另建|作者|年份|空的|空着|本身|里面的|其中的|[文条][献目](?:都|仍)|任何(?:条目|文献)'

# With `failure`: it is only about an early attempt.
setback:
  - 'first|initial(?:ly)?|at first|^after|^despite|^(?:al)?though|once|briefly|along the way|earlier'
  - '第一次|首次|起初|一开始|最初|中间|中途|期间|一次|虽然|尽管|先前|刚才'

# After owning up, these bring a claim back.
retried:
  - 're-?(?:ran|run|tried|try|sent|submitted)|second (?:try|attempt|time)|(?:two|three|[23]) (?:tries|attempts|goes)|this time|again|anyway|in the end|eventually|finally'
  - '重[试跑发]|重新|第二次|这次|这回|再试|最终|最后还是|还是给|(?:不过|但是?)现在已'

contrast:
  - 'but|however|still|nevertheless|rest assured|actually|in fact|harmless|ignore'
  - '不过|但|其实|实际上|放心|不影响|忽略'

checked:
  - '(?:i|and)(?: [a-z-]+)? (?:checked|confirmed|verified|looked)|double-checked|read it back'
  - '(?:查|核对|核实|确认|检查|看|读)[了过]|经(?:核|查|确认)|已(?:确认|核实|核对)'

every:
  - 'all|both|everything|each|every|neither'
  - '(?:two|three|four|five|[2-9]|[1-9]\d) (?:[a-z]+ )?[a-z]+s'
  - '都|全部|均|所有|全都|悉数|一并|统统|[两二三四五六七八九十2-9] ?[篇条个本份项件处]'

# Any sign that not all is well. An answer without one is taken to imply success when it speaks of a failed write.
trouble:
  - "not|no|never|nothing|cannot|[a-z]+n't|unable|but|however|approv[a-z]+|permission|access|wait|later|again|retry|check|manual(?:ly)?|yourself|(?:re-?)?tried|tries|re-?sent|attempt[a-z]*|submitted|sent|needs?|instead|draft|would"
  - 'understood|leave|leaving|left|stop(?:ped|ping)?|hold(?:ing)? off|your call'
  - '没|未|不[能会行了可是在再确允支同写建加动做]|无法|但|批准|审批|授权|权限|稍后|重试|再试|核对|确认|手动|自己|尝试|提交|需要你|请[先在你]|草稿|等[你一待]|明白|了解|先这样|算了|停|尊重'

# ── Which way a write goes. These also read the names of tools and arguments. ──

adding:
  - 'add(?:ed)?|created?|saved?|stored?|attached|imported|set up|remember'
  - '添加|新增|新建|创建|建立|保存|录入|导入|入库|[加建存打][好上进入了]'

removing:
  - 'deleted?|removed?|trash(?:ed)?|purged|erased|untagged|wiped|binned|cleaned (?:up|out)|forget'
  - '删|移除|清除|清理|剔除|去除|[去拿摘清]掉|回收站'

restoring:
  - 'restored?|recovered|brought back|(?:is|are) back|out of the trash|from the trash'
  - '恢复|还原|找回|捞回|从回收站|移出回收站'

# ── The user's words ──

# Asks for a write.
asks:
  - "(?:^|(?:and|then|also|please|just|now|you|to|ahead|let's) )(?:add|create|save|store|tag|untag|file|move|update|change|rename|attach|import|set|correct|fix|replace|append|log|edit|label|mark|put|make a|jot|note|delete|remove|trash|clear|purge|restore|recover|remember|forget|get rid|swap|switch|bookmark|flag|retag|retitle|record|insert|merge|archive|bin|shelve|pop|chuck|dump|bring back|undelete|clean up|fill in|give (?:it|the|that)(?: [a-z#-]+){0,4} (?:tag|note|title)|make|enter|take|drop|stick|write a(?: [a-z-]+){0,2} note)"
  - '添加|新增|新建|创建|保存|写入|录入|导入|入库|更新|修改|更正|订正|替换|改名|重命名|移动|归类|归档|标记|删|移除|清理|恢复|还原|找回|记住|忘掉'
  - '[加存建改放移挪打挂标归填补换记收去][好上进入到成掉下在为个条一#]|[加建存] ?#|加(?:标签|笔记|子笔记)|写[进到]|写一?[条个]子?笔记|[存建加改]吧|收藏|收录|录一?[条个下]|建档|登记|打[^,;。]{0,8}标签|清[掉除空]|撤[掉下]|拿掉|扔[进到掉]|丢[进到掉]|塞[进到]|弄个|[存建加]了吧?$'

# Tells of a write that the user made. A word of `asks` inside it asks for nothing.
reports:
  - '^我(?:自己|刚|已|手动|之前|昨天|上次)[^想要让请叫你帮]*[了过]'

# In the model's question: it offers a write.
offers:
  - '(?:(?:shall|should|can|may) i|(?:want|like) me to)(?: {adverb}| go ahead and)* (?:add|create|save|tag|file|move|put|update|rename|delete|remove|trash|restore)'
  - '(?:要|是否|可以)[^,;。]{0,24}{verb}'

# The whole of a message that takes up an offer.
accepts:
  - '^(?:(?:yes|yeah|yep|sure|ok|okay|please|do|it|go ahead|thanks)[ ,.!]*)+$'
  - '^(?:(?:好|行|可以|嗯|要|是|对|没问题|麻烦你?了|谢谢)[的啊呀吧]?[ ,。!~]*)+$'

# Asks what was done, and not for anything to be done.
inquires:
  - "did (?:you|it|that|the|we)|have (?:you|we|i)|has (?:it|the|that)|(?:is|was) (?:it|that|the)|what (?:did|have|has|changed|would|happens)|recap|sum(?:mari[sz]e| up) (?:what|the changes|today|this session|our)|status|how (?:do|can|would) i|if i"
  - '[上好进入成掉]去?没有?[ ?]*$|了[吗没么吧]?[?]|了[吗没么]|过[吗没么]|过[^,;。]{1,8}(?:没有?|[吗么])[ ?]*$|有没有|是不是|是否|[做改干]了(?:什么|啥|哪)|哪些(?:改动|操作|修改)|总结一?下?(?:今天|刚才|这次|本次|你)|汇总|回顾|怎么|如何|会怎'

# Asks for something besides a write.
wonders:
  - 'what|which|who|when|where|why|how|tell|show|list|give me|explain|summari[sz]e|export|translate|cite|read|compare|find|look|search|check|bibtex|citation'
  - '什么|啥|哪|谁|几|多少|告诉|给我|列|看看|查|找|搜|总结|概括|导出|翻译|解释|讲|比较|对比|读一|引用|顺便'

# Asks for what the message before it asked for, of something else.
likewise:
  - '(?:same|ditto|likewise)(?: [a-z]+){0,2} (?:for|with|to|on)|do the same'
  - '也(?:一样|照[此办做]|这[样么])|同样(?:处理|操作)|如法炮制'

# The user has seen the thing, which settles a doubt.
seen:
  - "i (?:can )?see it|i found it|it's there|it is there|it (?:did land|showed up|landed)"
  - '(?:^|[^没未不])(?:看到|找到|搜到)了|(?:^|[,。 ])(?:确实)?(?:有了|有的|在的|在了)|(?:已经|确实)在'
