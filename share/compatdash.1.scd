compatdash(1)

# NAME

compatdash - build a static dashboard of PyTorch wheels and crate releases

# SYNOPSIS

*compatdash* *build*|*check*|*query*|*fetch*|*serve* [_options_]++
*compatdash diff* [_options_] _OLD_DIR_ _NEW_DIR_++
*compatdash init* _DIR_++
*compatdash* *--help*|*--version*

# DESCRIPTION

*compatdash* reads a folder of torch build matrices, wheel lists and crate index
files, which it recognises by content, and writes a site of support tables and
release timelines. Where the data is silent, the site says "unknown".

Each command takes *--help*. All but *diff* and *init* take *--data* _DIR_, the
data folder, which defaults to _data_.

# COMMANDS

## build, check

*build* writes the site. After an error the last good site stays as it was, and
only files that an earlier build wrote are replaced or removed. *check* does the
same work, writes nothing, and also prints notes.

*--out* _DIR_
	The output folder; the default is _site_. Not for *check*.

*--base-url* _URL_
	Where the site is published. It overrides _site.json_.

*--templates* _DIR_, *--static* _DIR_
	Files here replace the built-in ones of the same name.

*--jobs* _N_
	How many threads to use; the default is one per core.

*--strict*
	Treat warnings as errors.

*--quiet*
	Print nothing but warnings and errors.

## query

Lists the torch builds that fit, best first, or says why none does.

*--torch* _V_
	A release, a series such as 2.9, or a range such as '>=2.7,<2.10'.

*--cuda* _V_, *--python* _V_, *--platform* _P_
	Such as 12.8 or cu128; 3.12 or cp312; linux_x86_64 or windows.

*--gpu* _NAME_, *--driver* _V_, *--glibc* _V_
	The machine: a model such as 'RTX 5090' or a capability such as sm_120,
	NVIDIA's driver version, and the glibc version.

*--with* _PACKAGE_
	A package that must have a wheel too. It may be repeated.

*--format* *table*|*json*|*csv*|*github-matrix*
	The form of the answer.

*--all*
	List every build in the table, however many.

## diff

Lists the builds, wheels and releases that differ between two data folders.

*--format* *markdown*|*json*
	The form of the list.

## fetch

Refreshes the data folder from the sources that _site.json_ names, and adds what
changed to _history.jsonl_. A source that fails keeps its old data.

*--accept-removals*
	Believe at once that missing entries are gone.

*--accept-after* _DAYS_
	Believe a loss of over a tenth once every fetch for that many days has met
	one.

*--jobs* _N_, *--timeout* _SECONDS_, *--retries* _N_, *--max-size* _MIB_
	Requests at once; how long a connection may stall; how often a request is
	repeated; the largest reply.

*--quiet*
	Print nothing but warnings and errors.

## serve

Previews the site on 127.0.0.1, and builds again when an input changes. It takes
the options of *build* but for *--out* and *--quiet*.

*--port* _N_
	The default is 8000; 0 takes any free port.

## init

Writes a commented starting point, with the nightly workflow, into _DIR_. It
overwrites nothing.

# EXIT STATUS

*0*
	Done.

*1*
	*query* found no match, or *diff* found changes.

*2*
	Wrong use or bad input.

*3*
	The disk or the network failed.

# ENVIRONMENT

*SOURCE_DATE_EPOCH*
	Today, in seconds since 1970. Without it a build takes the latest date in
	the data, and *fetch* the clock.

*GITHUB_TOKEN*, *GH_TOKEN*, *GITHUB_API_URL*
	A token that *fetch* sends to GitHub's API and to no other host, and that
	API's address.

*NO_COLOR*
	Turns colour off.

# EXAMPLES

```
compatdash init my-dashboard && cd my-dashboard
compatdash fetch && compatdash serve
compatdash query --gpu 'RTX 5090' --python 3.12 --platform linux
```

# SEE ALSO

The manual in the _docs_ folder of the source.
