/* The forms that a list of wheels comes in. Each reports its own errors. */
#pragma once

#include "read/wheels/collector.h"
#include "read/wheels/wheel_list.h"

/* PEP 503 and find-links pages. */
bool html_list_recognise(const Input *input);
void html_list_read(WheelCollector *collector);

/* PEP 691, GitHub releases and lists of addresses. Sets what `reply` says of GitHub. */
bool json_list_recognise(const Input *input);
void json_list_read(WheelCollector *collector, WheelReply *reply);

/* Lines of addresses or file names. */
bool plain_list_recognise(const Input *input);
void plain_list_read(WheelCollector *collector);
