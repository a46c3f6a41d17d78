# Makes a header for the native compiler from one of libc/include:
#     awk -v names=FILE -f headers.awk headers.txt HEADER
# It is as short as can be, and each declaration is a `#declare NAME text` line, which costs the compiler little unless
# a program uses that name. The names that the library must have are appended to FILE.

BEGIN { split("__ELFOS__ __CDP1802__ __CHAR_UNSIGNED__", list); for (i in list) predefined[list[i]] = 1 }

FNR == NR {
    if ($1 == "omit") for (i = 2; i <= NF; i++) omitted[$i] = 1
    if ($1 == "export") for (i = 2; i <= NF; i++) print $i >> names
    text = $0
    sub(/^[^ ]+ [^ ]+ /, "", text)
    if ($1 == "replace") replacement[$2] = text
    if ($1 == "add") addition[$2] = addition[$2] text "\n"
    next
}

function trimmed(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    return text
}

function tight(text,    at) {
    text = trimmed(text)
    while (match(text, /[^A-Za-z0-9_] | [^A-Za-z0-9_]/)) {
        at = substr(text, RSTART, 1) == " " ? RSTART : RSTART + 1
        text = substr(text, 1, at - 1) substr(text, at + 1)
    }
    return text
}

# The conditions of these headers only test whether any of some macros is defined.
function holds(line,    words, count, i) {
    count = split(line, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) if (words[i] in predefined) return line !~ /^#ifndef/
    return line ~ /^#ifndef/
}

# A group is "taken", "skipped", "done" with, or "kept" for the compiler to decide, if it depends on the user's macros.
function conditional(line,    state) {
    if (line ~ /^#endif/) {
        if (group[depth--] == "kept") print "#endif"
        return
    }
    if (line ~ /^#if/) { state = isActive() ? "skipped" : "done"; group[++depth] = state }
    if (group[depth] == "kept") print line
    else if (group[depth] != "skipped") group[depth] = "done"
    else if (line ~ /NDEBUG|_MAXMON_|BRKPT_ADDR/) { group[depth] = "kept"; sub(/^#elif/, "#if", line); print line }
    else if (line ~ /^#else/ || holds(line)) group[depth] = "taken"
}

function isActive(    i) {
    for (i = 1; i <= depth; i++) if (group[i] == "skipped" || group[i] == "done") return 0
    return 1
}

function emit(name, line) {
    if (name in omitted) return
    if (name in replacement && substr(replacement[name], 1, 4) == substr(line, 1, 4)) line = replacement[name]
    print line
    printf "%s", addition[name]
}

function define(line,    name, head, body) {
    match(line, /^#define [A-Za-z0-9_]+(\([^)]*\))?/)
    head = substr(line, 1, RLENGTH)
    body = trimmed(substr(line, RLENGTH + 1))
    name = substr(head, 9)
    sub(/\(.*/, "", name)
    gsub(/, /, ",", head)
    # main sets R1, which is the system's, only if its own file has `asm`.
    sub(/__asm__\(" brkpt/, "asm(\" load r1,BRKPT_ADDR\\n brkpt", body)
    if (body ~ /^[0-9]+$/) number[name] = body
    if (name ~ /^_+[A-Z0-9_]+_H$/) emit(name, "#pragma once")
    else if (name in replacement || body !~ /[0-9#]U?L|[0-9]\.[0-9]|[0-9]e[0-9]/)
        emit(name, head (body == "" ? "" : " " body))
}

# Leaves out qualifiers and the names of parameters, and puts in the numbers of macros.
function simplified(text,    result, word) {
    while (match(text, /[A-Za-z_][A-Za-z0-9_]*/)) {
        word = substr(text, RSTART, RLENGTH)
        result = result substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (word in number) word = number[word]
        else if (word == "size_t" && text !~ /^;/) word = "unsigned"
        else if (word == "const") word = ""
        result = result word
    }
    return tight(result text)
}

function renamed(text, word, other) {
    text = " " text
    while (match(text, "[^A-Za-z0-9_]" word "[^A-Za-z0-9_]"))
        text = substr(text, 1, RSTART) other substr(text, RSTART + RLENGTH - 1)
    return substr(text, 2)
}

function declareOne(text,    name, label) {
    if (match(text, /__asm__\("[^"]*"\)/)) {
        label = substr(text, RSTART + 9, RLENGTH - 11)
        text = trimmed(substr(text, 1, RSTART - 1)) ";"
    }
    name = text
    if (name ~ /^struct [A-Za-z_]+\{/) sub(/\{.*/, "", name)
    else if (name ~ /^typedef/) sub(/(\[[0-9]+\])?;$/, "", name)
    else sub(/[[(;].*/, "", name)
    sub(/.*[^A-Za-z0-9_]/, "", name)
    if (name in omitted) return
    if (label != "" && !(name in replacement)) {
        print "#define " name " " label
        return
    }
    emit(name, "#declare " name " " text)
    if (text !~ /^typedef|\{/) print name >> names
}

# The types of 32 bits are structs, as under ElfC. Of the functions on `double`, only the two that ElfC has are kept.
function declare(text,    count, i, parts, type) {
    gsub(/__attribute__\(\([^ ]*(, [0-9]+, [0-9]+\))?\)\) /, "", text)
    text = simplified(text)
    if (text ~ /long long|long double/ || (text ~ /double/ && text !~ / (atof|modf)\(/)) return
    gsub(/unsigned long/, "struct uint32", text)
    text = renamed(text, "long", "struct int32")
    text = renamed(renamed(text, "double", "float"), "float", "struct float32")
    if (text !~ /^extern.*,/) return declareOne(text)
    match(text, /^extern [A-Za-z_]+/)
    type = substr(text, 1, RLENGTH)
    count = split(substr(text, RLENGTH + 1, length(text) - RLENGTH - 1), parts, ",")
    for (i = 1; i <= count; i++) declareOne(tight(type " " parts[i] ";"))
}

{
    line = $0
    if (inComment && !sub(/.*\*\//, "", line)) next
    gsub(/\/\*[^*]*(\*[^\/][^*]*)*\*\//, "", line)
    inComment = sub(/\/\*.*/, "", line)
    line = trimmed(line)
    if (line ~ /^#(if|el|endif)/) conditional(line)
    else if (line == "" || !isActive() || line ~ /^#pragma elfc/) next
    else if (line ~ /^#define/) define(line)
    else if (line ~ /^#/) print line
    else {
        pending = pending " " line
        if (line ~ /;$/ && gsub(/\{/, "{", pending) == gsub(/\}/, "}", pending)) {
            declare(pending)
            pending = ""
        }
    }
}
