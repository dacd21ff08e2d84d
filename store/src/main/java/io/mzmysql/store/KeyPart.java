package io.mzmysql.store;

/**
 * One column of a key or an index. Null is the least value.
 *
 * @param column a position in {@link TableSchema#columns()}
 */
public record KeyPart(int column, ValueOrder order, boolean descending) {}
