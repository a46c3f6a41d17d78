// The selector's guesses, for the choices that it must make before the emitter can be asked. Time is in instructions.
#pragma once

namespace elfc::codegen {

// The 1802's call by token, against SCRT.
constexpr double tokenCallSaving = 25;
constexpr double tokenCallBytes = 5;
constexpr double tokenCallBytesForSize = 9;  // with its share of the callee's second entry and exit

// Block copies and fills.
constexpr double chanceOfEmptyBlock = 0.05;
constexpr double blockLoopInstructions = 3;  // of its own, in each round
constexpr double blockLoopBytesPerMove = 6;  // more, for each move that a round had before it was doubled
// The routine for a block of unknown size, and one use's share of its bytes.
constexpr double blockRoutineSaving = 60;
constexpr double blockRoutineBytes = 20;
// The routine for a block of known size: against a loop of single bytes, and against an unrolled one.
constexpr double routineSavingPerByte = 2.5;
constexpr int smallestBlockForRoutine = 32;
constexpr int largestBlockForPlainLoop = 127;
constexpr double coldestBlockForRoutine = 1e-4;  // a weight, for a block whose size is not known
constexpr double blockRoutineInstructions = 20;
constexpr double unrolledLoopBytes = 30;
// Single copying instructions, against the one that repeats and the loading of its count.
constexpr double singleCopySaving = 0.8;
constexpr double singleCopyBytes = 2;
constexpr double repeatedCopyBytes = 5;
// Where the CPU has that instruction, a routine of single ones saves this for each byte, less its own start.
constexpr double unrolledCopySaving = 0.7;
constexpr double unrolledFillSaving = 1.1;
constexpr double unrolledBlockStart = 25;
constexpr double typicalBlockSize = 64;
constexpr int unrolledBlockRound = 16;  // bytes

// A word that is counted down as two bytes: the gain in each round, and the cost of each start.
constexpr double byteCounterSaving = 2.5;
constexpr double byteCounterSetUp = 5;
constexpr double byteCounterBytes = 6;

// A step of a value in memory that passes over the upper bytes: for each of those.
constexpr double skippedCarrySaving = 3;
constexpr double skippedCarryBytes = 4;
constexpr int largestStepInMemory = 32;

// A test for zero that ends at the low word, if that is not zero.
constexpr double upperWordTestSaving = 1;
constexpr double upperWordTestBytes = 4;

// Shifts by a variable count. A loop's time and a table's size both grow with the square of the value's bytes.
constexpr double shiftLoopInstructions = 12;
constexpr double shiftTableBytes = 6;
constexpr double byteStepSaving = 40;  // of first moving whole bytes
constexpr double byteStepBytes = 20;
constexpr double typicalShiftCount = 4;
constexpr double chanceOfNoShift = 0.1;
constexpr double chanceOfCountInRange = 0.95;

// A product of words from products of bytes, against the routine's call: for each byte that a factor has beyond one.
constexpr double byteProductsSaving = 8;
constexpr double byteProductBytes = 5;

// A float product with a power of two, by a routine of its own.
constexpr double scalingSaving = 70;
constexpr double scalingBytes = 24;

// Switches.
constexpr double caseTestInstructions = 2.3;
constexpr double caseTestBytes = 4.5;
constexpr double rangeTestEffort = 1.5;  // as a factor on both
constexpr double splitBytes = 6;         // a test, and often a jump after the first side
constexpr double jumpTableInstructions = 7;
constexpr double jumpTableBytes = 10;
constexpr double jumpTableEntryBytes = 3;
constexpr double mostEntriesPerRun = 5;
constexpr unsigned fewestRunsInTable = 5;

}  // namespace elfc::codegen
