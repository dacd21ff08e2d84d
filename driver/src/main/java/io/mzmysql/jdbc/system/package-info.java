/**
 * The system tables.
 *
 * <p>Invariant: they answer at once in every state of the source, and never show a secret.
 */
@NullMarked
package io.mzmysql.jdbc.system;

import org.jspecify.annotations.NullMarked;
