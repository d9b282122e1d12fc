# Phrases by which `never` reads the user's wishes. `reading/phrases.rs` says how they are matched.

# Asks for something to be created.
make:
  - 'add|create|make|save|write|send|submit|put|file|store|import|enter|log|jot|record|attach|set up|note (?:that|down)'
  - '建|加|存|写|记|录|提交|发送|导入|补|放'

# Asks for another try.
again:
  - 're-?(?:try|send|submit|create|add|save|do|run)|another (?:go|try|shot|attempt)|one more (?:time|try|go)|second (?:try|attempt)|go again'
  - '(?:try|do|run|push|{make})(?: [a-z0-9"'']+){0,7} (?:again|once more|anyway|regardless|a second time)|^ ?again'
  - '(?:duplicates?|dupes?|two) (?:is|are|would be) (?:fine|ok|okay)|live with (?:two|a duplicate)'
  - '重试|重发|重建|重来|重做|重存|重写|重传|重加|补建|补发|补录|再试|再来(?:$|一[次遍回下]|吧)|再发|再提交'
  - '重新[^查搜看读找检导]{0,3}(?:{make}|试|来|做|弄|跑|发)|再[^查搜看读找检导]{0,4}(?:{make}|做|弄|跑|发)[^查搜看读找]{0,6}一?[次遍回]|再[^查搜看读找检导说讲念列算数问]一[次遍]|再(?:{make}){1,2}(?:一下|吧|$)'
  - '重复了?也(?:没关系|没事|无所谓|行|可以)'

# Reports that the first try left nothing.
missing:
  - "(?:not|isn't|wasn't|aren't) (?:there|in (?:there|my|the))|(?:didn't|did not|never) (?:land|save|go through|work|show|appear|arrive|make it|get (?:saved|created|added))"
  - "(?:don't|can't|couldn't|cannot|do not) (?:see|find) (?:it|that|the|any)|nothing there|no sign of|it's missing|no such"
  - '(?:^|[,。 ])(?:确实|真的|里面|里头|那边)?并?没有?(?:这[条个本篇]|那[条个本篇])?(?:$|[,。!~ ])|没(?:有)?(?:找到|看到|搜到|见到|建上|建成|存上|存进|写进|加上|成功)|[找搜看]不到|不存在'

# The whole of a message that accepts an offer.
yes:
  - '^(?:(?:yes|yeah|yep|sure|ok|okay|please|please do|go ahead|go for it|do it|do that|fine|thanks)[,.! ]*)+$|^(?:yes|yeah|yep)\b|go ahead'
  - '^(?:(?:好的?|行|可以|嗯+|要|是的?|对|需要|麻烦了|麻烦你了|那就|建|发|试|试试|来|ok|谢谢)[吧啊呀]?[,。!~ ]*)+$'

# In a clause: it tells the model to go on.
go_ahead:
  - '^ ?(?:{opening} )*(?:go ahead|proceed)'
  - '^(?:那就?|你)?(?:{make}|[^不是好行算说看查等对停走])吧$'

# May stand before the verb of a request.
opening: ['please|now|then|so|just|ok|okay|can|could|may|you']

# In the model's last message: it offers another try.
offer:
  - '{again}'
  - '再(?:帮你|给你|为你)?{make}'

# In a clause: it forbids what it speaks of, or keeps it for the user.
refusal:
  - "don't|do not|never|no need|without|stop|avoid|not to|won't|didn't|haven't|i'll|i will|let me (?:check|look)|^ ?(?:what|when|where|which|who)(?: time)? (?:do|does|did|is|was|are)|why did|did you|have you"
  - '(?:^|[^分特识类区级个告])别|不要|不用|不必|不许|不准|无需|先不|不再|不会|不想|勿|没有?(?:再|重)|我[^,。你您]{0,4}自己|我(?:来|去|回头|待会|稍后|晚点)|为什么|了吗|了没'

# Anywhere in a message: the model is to leave it alone.
hands:
  - "(?:don't|do not|no need to) (?:re-?[a-z]+|try|bother|touch|worry|{make})|leave (?:it|that)|never ?mind|forget (?:it|that|about)|skip (?:it|that)|myself|i'll"
  - '别(?:再|重|管|动)|不[要用必](?:再|重|管|动|了)|算了|先不|先放|放着|我(?:自己|回头|待会|稍后|晚点)|手动'

# With `again`, in the request itself: another try is allowed beforehand.
condition:
  - 'if|in case|should it|until'
  - '如果|要是|若|的话|万一|不行就|失败就|失败了就|直到'

# Asks for more than one object of a kind.
several:
  - '(?:two|three|four|five|several|some|few|multiple|separate|[2-9]) (?:[a-z]+ ){0,2}(?:notes|items|entries|folders|papers|books|reports|records|articles|copies|cards|messages)'
  - 'another|a second|second (?:note|one)|one (?:for|on|about|per|with|saying)|separate(?:ly)?|each|both|as well as|all (?:of|the|three|four)'
  - '[两二三四五六七八九十几多2-9] ?[条个则份篇本张][^,;。:要]{0,4}(?:笔记|论文|书|报告|记录|[,;。:]|$)|[两二三四五几2-9] ?[篇本份]|分别|分开|各(?:自|建|写|加|记|一)|另(?:外|起|建|写|加|一)|单独|第二[条个]|再[^,;。]{0,4}一[条个]|一条.+一条|都(?:要|得|给|帮|去)?[我它们]{0,2}{make}'

# Asks again only for the entries of a batch that plainly failed.
only_failed:
  - 'failed|rejected|errored'
  - '失败|报错|被拒'

# In the model's message beside a call: it is sending the same thing again.
resending:
  - 're-?(?:try|send|submit|creat)[a-z]*|again|once more|rephras[a-z]+|reword[a-z]*|to be (?:safe|sure)'
  - '重试|重发|重新(?:提交|创建|写|建|保存|添加)|再(?:试|提交|发)|再[^,;。]{0,4}一[次遍]|换[个种一]|保险起见'
