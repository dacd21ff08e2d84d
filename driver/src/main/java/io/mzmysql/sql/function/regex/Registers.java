package io.mzmysql.sql.function.regex;

/**
 * Numbers the variables of a match. The pattern's own count up from the middle of the machine's
 * array, and the bounds of its groups count down, so neither waits for the other's total.
 */
final class Registers {
  /** The index past which no character is read: the text's end, except in a look-behind. */
  static final int LIMIT = 0;

  private int variables = 1;
  private int groups;

  static int start(int group) {
    return -2 * group;
  }

  static int end(int group) {
    return 1 - 2 * group;
  }

  int add() {
    return variables++;
  }

  int addGroup() {
    return ++groups;
  }

  int variables() {
    return variables;
  }

  int groups() {
    return groups;
  }
}
