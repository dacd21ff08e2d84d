package io.mzmysql.sql.parse;

import org.jspecify.annotations.Nullable;

/**
 * A type as written in a cast or a JSON_TABLE column.
 *
 * @param name its first word, in upper case
 * @param length the first number in parentheses, or -1
 * @param scale the second, or -1
 */
public record TypeSyntax(
    String name,
    long length,
    int scale,
    boolean unsigned,
    @Nullable String characterSet,
    boolean binary,
    @Nullable String collation) {}
