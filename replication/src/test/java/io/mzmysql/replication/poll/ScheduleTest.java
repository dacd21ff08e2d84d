package io.mzmysql.replication.poll;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Duration POLL = Duration.ofSeconds(2);

  private final Schedule schedule = new Schedule(Duration.ofSeconds(10));

  @Test
  void pollsForCopiesSlowToTheIntervalWhileEachMeetsDdl() {
    List<Long> seconds = new ArrayList<>();
    for (int poll = 0; poll < 6; poll++) {
      schedule.onPolled(POLL, false, true);
      seconds.add(schedule.pause(false, true, false).toSeconds());
    }
    assertThat(seconds).containsExactly(0L, 2L, 4L, 8L, 10L, 10L);
    assertThat(schedule.pause(true, true, false)).isZero();

    schedule.onPolled(POLL, true, true);
    assertThat(schedule.pause(false, true, false)).isZero();
  }

  @Test
  void copiesGetAsLongAsAPollTook() {
    schedule.onPolled(POLL, true, false);
    assertThat(schedule.pause(true, false, true)).isEqualTo(POLL);
    assertThat(schedule.pause(false, false, true)).hasSeconds(10);
  }
}
