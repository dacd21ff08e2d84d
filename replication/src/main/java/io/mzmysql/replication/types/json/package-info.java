/**
 * JSON documents: their tree, MySQL's text and binary forms, paths and order.
 *
 * <p>Invariant: a tree is immutable, and prints exactly as MySQL prints the same document.
 */
@NullMarked
package io.mzmysql.replication.types.json;

import org.jspecify.annotations.NullMarked;
