/* Walks JSON text token by token, building nothing. It accepts malformed text. */
#pragma once

/* Past white space and comments. */
const char *json_skip_blank(const char *at);
/* Past the token at `at`: a string, a punctuation mark or a bare word. Stops at the NUL. */
const char *json_skip_token(const char *at);
