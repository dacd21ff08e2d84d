package io.mzmysql.replication.position;

/**
 * The state that a poll saw. It is no place in a binlog, so no stream can resume from it.
 *
 * @param number counts the polls that found a change
 * @param commitMicros MySQL's clock when the poll began
 */
public record PollPosition(long number, long commitMicros) implements Position {
  static final String KIND = "poll";

  static PollPosition decode(String encoded) {
    String[] fields = encoded.split(" ", -1);
    return new PollPosition(Long.parseLong(fields[1]), Long.parseLong(fields[2]));
  }

  @Override
  public boolean includes(Position other) {
    return other instanceof PollPosition poll && number >= poll.number;
  }

  @Override
  public long transactionsBehind(Position other) {
    return includes(other) ? 0 : 1;
  }

  @Override
  public long transactionCount() {
    return number;
  }

  @Override
  public String encode() {
    return KIND + " " + number + " " + commitMicros;
  }

  @Override
  public String toString() {
    return "poll " + number;
  }
}
