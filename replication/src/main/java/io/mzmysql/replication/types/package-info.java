/**
 * MySQL's types and their values, in three forms: MySQL's own (binlog and text protocol), stored,
 * and run time.
 *
 * <p>Invariant: a value has one stored form, byte for byte, whether it came by copy or by binlog.
 *
 * <p>A run-time value is null or a plain object that is read with its {@link MySqlType}; {@link
 * MySqlType.Kind} names the class for each type.
 */
@NullMarked
package io.mzmysql.replication.types;

import org.jspecify.annotations.NullMarked;
