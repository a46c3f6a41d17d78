// Goes on after an error, only to find more. The statements that the error left are lost, so the rest of its function
// is read as a plain list of statements.

// Stops after the faulty statement or declaration, or at a brace of a block.
static void skipFault(void) {
    Byte last = 0;
    while (token != T_END) {
        int isOutside = braceDepth <= blockDepth;
        if (isOutside && (last == ';' || (last == '}' && !currentFunction && startsType()))) return;
        if (isOutside && currentFunction && (token == '}' || (token == '{' && last != '='))) return;
        last = token;
        advance();
    }
}

static void recover(void) {
    nesting = unevaluated = 0;
    derivationsEnd = derivations;
    currentSwitch = NULL;
    breakLabel = continueLabel = 0;
    isRecovering = currentFunction != NULL;
    skipFault();
    if (!currentFunction) return;
    while (braceDepth && token != T_END) {
        if (token == '{' || token == '}' || token == T_ELSE) advance();
        else blockItem();
    }
    leaveFunction();
}
