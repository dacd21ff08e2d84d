package io.mzmysql.sql.function.regex;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern in one text by backtracking. Its stack holds the choices still open, and
 * between them the old values of the registers that were set since.
 */
public final class Machine {
  /** Far more than MySQL's default regexp_time_limit allows. */
  private static final long FREE_WORK = 30_000_000;

  private static final long WORK_PER_CHARACTER = 1000;
  private static final int WORK_BETWEEN_CHECKS = 1 << 16;
  private static final int MAX_HEIGHT = 1 << 21;

  final String text;

  /** The index of the next character. */
  int at;

  /** The index to which the step that comes next may retreat; a choice keeps it. */
  int floor;

  /** Whether this attempt has passed a place where the pattern offers a choice. */
  boolean branched;

  private final Regex regex;
  private final Runnable checkCancelled;
  private final int[] registers;
  private final int firstRegister;

  /** Each entry's step, or null for a register's old value. */
  private @Nullable Step[] steps = new Step[8];

  /** Two for each entry: the position and the floor, or the register and its value. */
  private int[] numbers = new int[16];

  private int height;
  private long work;
  private long nextCheck = WORK_BETWEEN_CHECKS;
  private int start;
  private int end;

  Machine(Regex regex, String text, Runnable checkCancelled) {
    this.regex = regex;
    this.text = text;
    this.checkCancelled = checkCancelled;
    firstRegister = 2 * regex.registers().groups();
    registers = new int[firstRegister + regex.registers().variables()];
  }

  /** Finds the first match that starts at or after an index. */
  public boolean find(int from) {
    Arrays.fill(registers, -1);
    registers[firstRegister + Registers.LIMIT] = text.length();
    height = 0;
    for (start = from; start <= text.length(); start = after(start)) {
      if (matchesAtStart()) {
        end = at;
        return true;
      }
    }
    return false;
  }

  /** Finds the match after the last one. */
  public boolean findNext() {
    return find(start == end ? after(end) : end);
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Appends a replacement, with the last match's groups in place of its references. */
  public void expand(String replacement, StringBuilder out) {
    new Replacement(replacement, regex, this).appendTo(out);
  }

  /** The text of a group, or null if it took no part. Group 0 is the whole of the last match. */
  public @Nullable String group(int group) {
    if (group == 0) {
      return text.substring(start, end);
    }
    int from = get(Registers.start(group));
    return from < 0 ? null : text.substring(from, get(Registers.end(group)));
  }

  /** Whether this attempt has neither read nor chosen anything. */
  boolean isAtOutset() {
    return at == start && !branched;
  }

  int previousEnd() {
    return end;
  }

  boolean read(IntPredicate set) {
    if (at >= get(Registers.LIMIT)) {
      return false;
    }
    int c = text.codePointAt(at);
    if (!set.test(c)) {
      return false;
    }
    at += Character.charCount(c);
    return true;
  }

  int get(int register) {
    return registers[firstRegister + register];
  }

  void set(int register, int value) {
    push(null, register, get(register));
    registers[firstRegister + register] = value;
  }

  /** Returns one step, and keeps the other for when it fails. */
  Step choose(Step preferred, Step other) {
    branched = true;
    push(other, at, 0);
    return preferred;
  }

  void push(@Nullable Step step, int first, int second) {
    if (height == steps.length) {
      if (height == MAX_HEIGHT) {
        throw RegexError.STACK.error();
      }
      steps = Arrays.copyOf(steps, 2 * height);
      numbers = Arrays.copyOf(numbers, 4 * height);
    }
    numbers[2 * height] = first;
    numbers[2 * height + 1] = second;
    steps[height++] = step;
  }

  int height() {
    return height;
  }

  /** Forgets the choices above a height. */
  void dropChoices(int kept) {
    int top = height;
    height = kept;
    for (int i = kept; i < top; i++) {
      if (steps[i] == null) {
        push(null, numbers[2 * i], numbers[2 * i + 1]);
      }
    }
    spend(top - kept);
  }

  void spend(int units) {
    work += units;
    if (work >= nextCheck) {
      checkCancelled.run();
      if (work > FREE_WORK + WORK_PER_CHARACTER * text.length()) {
        throw RegexError.TIMEOUT.error();
      }
      nextCheck = work + WORK_BETWEEN_CHECKS;
    }
  }

  private boolean matchesAtStart() {
    at = start;
    branched = false;
    Step step = regex.first();
    while (step != null && step != Step.MATCHED) {
      spend(1);
      Step next = step.run(this);
      step = next != null ? next : backtrack();
    }
    return step != null;
  }

  private @Nullable Step backtrack() {
    while (height > 0) {
      Step step = steps[--height];
      if (step != null) {
        at = numbers[2 * height];
        floor = numbers[2 * height + 1];
        return step;
      }
      registers[firstRegister + numbers[2 * height]] = numbers[2 * height + 1];
    }
    return null;
  }

  private int after(int index) {
    return index + (index < text.length() ? Character.charCount(text.codePointAt(index)) : 1);
  }
}
