// Initialisers. A static variable's is written out as data; a local one's becomes an assignment to each part.
static Node *localObject;  // the variable, or NULL for static data
static Node *nextValue;    // an element that was parsed to see whether it is a whole struct
static Byte tookComma;     // whether the latest initialiser took the comma after it

static Word initialise(Type *type, Word at, int isInner);

static Node *localPart(Type *type, Word at) {
    return newTerms(N_AT, type, &framePointer, localObject->label, localObject->value + at);
}

static void fillZeros(Word at, Word count) {
    if (localObject) emitClear(localPart(byteType, at), count);
    else emitRecordWith(R_ZEROS, count);
}

static void initialiseWhole(Type *type, Word at) {
    char *passing = passingStart;
    Node *value = nextValue ? nextValue : assignment();
    nextValue = NULL;
    if (localObject) {
        discard(assign(localPart(type, at), value));
    } else {
        value = convert(value, type);
        if (!isFixed(value)) failAsNoConstant(value);
        if (sizeOf(type) == 1) emit(value->value);
        else emitSum(value->label, value->value);
    }
    passingStart = passing;
}

// Gives the bytes that it has set. The final zero is left out if only it does not fit.
static Word initialiseString(Type *type, Word at) {
    Label label = 0;
    Word size;
    if (localObject) {
        emitRecord(R_STRINGS);
        emitRecordWith(R_LABEL, label = newLabel());
    }
    size = emitStrings(0);
    if (size != type->size || !size) {
        emit(0);
        size++;
    }
    if (!localObject) return size;
    emitRecord(R_CODE);
    emitCopy(localPart(type, at), label, size);
    return size;
}

// Gives the bytes that it has set. If inner braces were left out, the comma after the last element is taken too.
static Word initialiseParts(Type *type, Word at) {
    Symbol *member = type->kind == RECORD ? type->of.members : NULL;
    Word done = 0;
    while ((token != '}' || nextValue) && (!type->size || done < type->size)) {
        Type *part = member ? member->type : type->kind == ARRAY ? type->of.base : type;
        if (!nextValue && (token == '.' || token == '[')) refuse("designator");
        if (member && member->value != done) {
            if (!localObject) emit(0);
            done++;
        }
        done = addSizes(done, initialise(part, at + done, 1));
        if (!tookComma && token != '}') expect(',');
        // A union's second member starts at 0, like its first.
        if (member && (!(member = member->next) || !member->value)) break;
    }
    return done;
}

// Sets one whole object, `at` bytes into the variable, and gives its size.
static Word initialise(Type *type, Word at, int isInner) {
    Word done = type->size;
    int isBraced = !nextValue && accept('{'), isElided = 0;
    nest();
    if (localObject && type->kind == RECORD && !isBraced && !nextValue && !startsString()) nextValue = assignment();
    if (!nextValue && startsString() && type->kind == ARRAY && type->of.base->size == 1 &&
        type->of.base->kind < ARRAY) {
        done = initialiseString(type, at);
        if (isBraced) accept(',');
    } else if (isBraced || (type->kind >= ARRAY && !(nextValue && (nextValue->type == type || !isInner)))) {
        if (!isBraced && !isInner) expect('{');
        done = initialiseParts(type, at);
        isElided = !isBraced;
    } else {
        initialiseWhole(type, at);
    }
    if (type->size ? done > type->size || (isBraced && token != '}' && token != ';') : !done)
        fail("the initialiser does not fit");
    if (isBraced) expect('}');
    if (done < type->size) fillZeros(at + done, type->size - done);
    tookComma = isElided;
    nesting--;
    return type->size ? type->size : done;
}

// Also completes the type of an array without a length. `local` is NULL for a static variable.
static void initialiseVariable(Symbol *symbol, Node *local) {
    Type *type = symbol->type;
    Word size;
    if (type->kind != ARRAY) sizeOf(type);
    localObject = local;
    nextValue = NULL;
    size = initialise(type, 0, 0);
    if (!type->size) symbol->type = derive(type->of.base, ARRAY, size);
}
