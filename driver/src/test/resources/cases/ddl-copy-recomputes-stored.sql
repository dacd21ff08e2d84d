-- title: A table that MySQL copies has its stored columns computed in the zone of the ALTER
-- reloads: allowed
-- before
CREATE TABLE a (n INT, ts TIMESTAMP NULL, day DATE AS (DATE(ts)) STORED);
CREATE TABLE b LIKE a;
INSERT INTO a (n, ts) VALUES (1, '2020-01-01 23:00:00');
INSERT INTO b (n, ts) VALUES (1, '2020-01-01 23:00:00');
-- after
SET time_zone = '+05:00';
ALTER TABLE a MODIFY n BIGINT;
ALTER TABLE b ADD m INT FIRST;
ALTER TABLE b DROP n, ADD KEY (day);
ALTER TABLE b MODIFY day DATE AS (DATE(ts)) STORED FIRST;
ALTER TABLE b FORCE;
