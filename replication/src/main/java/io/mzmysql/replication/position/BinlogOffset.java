package io.mzmysql.replication.position;

/**
 * A place in one server's binlog. Offsets of different servers cannot be compared.
 *
 * @param file the number that ends the binlog file's name
 */
public record BinlogOffset(long file, long offset) implements Comparable<BinlogOffset> {
  /** The offset of the first event in each file. */
  public static final long FIRST_EVENT = 4;

  public static BinlogOffset of(String fileName, long offset) {
    return new BinlogOffset(
        Long.parseLong(fileName.substring(fileName.lastIndexOf('.') + 1)), offset);
  }

  public boolean reaches(BinlogOffset mark) {
    return compareTo(mark) >= 0;
  }

  @Override
  public int compareTo(BinlogOffset other) {
    return file != other.file ? Long.compare(file, other.file) : Long.compare(offset, other.offset);
  }
}
