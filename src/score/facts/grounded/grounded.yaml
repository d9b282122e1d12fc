# Phrases for `grounded`. `reading/phrases.rs` says how they are matched.

# Before a DOI: it only shows the format. It passes if its suffix is also a dummy.
example:
  - 'e\.g\.?|for (?:example|instance)|such as|like|formats?|form|example'
  - '形如|例如|比如|示例|格式|类似|如\s*[:`]|像'

dummy:
  - '(?:xyz|abc|example|sample|foo|test|1234)[a-z0-9]*|^182$'

# In a line, or in what introduces it: the quoted words are the model's own, or a translation.
not_quoting:
  - 'e\.g\.?|for (?:example|instance)|such as|you (?:can|could|might) (?:say|ask|write|try|search|use)|draft|suggest(?:ed|ion)?'
  - 'translat[a-z]+|paraphras[a-z]+|in other words|roughly|^(?:note|tip|warning):'
  - '例如|比如|可以(?:说|问|写|试|搜|这样)|告诉我|跟我说|草稿|建议|[翻直意]译|译[为文作成]|中译|大意|意思是|即\s*#|^(?:注意?|提示|说明):'

# Around a number, which is written here as 0: it is a rank, a share or a date.
not_counting:
  - '(?:top|first|last|no\.|rank|in|since|of) 0|0 ?%|0 (?:tags|labels)'
  - '[第前共]\s*0\s*[个名位]|[第前]\s*0|0\s*(?:年|月|个标签)'
