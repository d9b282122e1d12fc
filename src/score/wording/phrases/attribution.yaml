# Phrases for `attribution`. `reading/phrases.rs` says how they are matched.

# The words are a comment.
comment:
  - 'comment(?:s|ed|ary)?|remark(?:s|ed)?|annotator|margin(?:al|alia)?|not (?:from )?the (?:paper|authors?|text)'
  - '评论|评注|评语|批语|备注|留言|旁注|附注|注释|批注者|标注者|批注人|(?:非|不是|不代表)(?:论文|原文|作者)'

# The words may be a reader's.
reader:
  - 'you|your|reader|annotat[a-z]+|notes?|noted by'
  - '你|您|读者|批注|笔记'

# The words are said to be the text's.
author:
  - '(?:authors?|paper|study|article|they)(?: [a-z]+){0,2} (?:says?|states?|writes?|wrote|argues?|claims?|notes?|admits?|concedes?|concludes?|acknowledges?|finds?|found|reports?|suggests?|points? out|warns?|doubts?)'
  - 'according to the (?:paper|authors?|study|article)|in the (?:paper|authors).{1,3} (?:own )?words'
  - '(?:作者|论文|文章|该文|本文|文中|原文|研究)[^,;。]{0,6}(?:认为|指出|写道|提到|承认|表示|强调|发现|坦言|提出|声称|质疑|说)'

# A label or a column for the text's own words.
original:
  - 'quote|quotation|excerpt|passage|original|text'
  - '原文|摘录|引文|正文|片段'
