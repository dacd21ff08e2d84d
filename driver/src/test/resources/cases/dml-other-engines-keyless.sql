-- title: Emptying a MEMORY or MyISAM table with DELETE removes its rows
-- before
CREATE TABLE a (id INT) ENGINE = MEMORY;
CREATE TABLE b (id INT, s CHAR(3), f BIT(3)) ENGINE = MyISAM;
INSERT INTO a VALUES (1), (1);
INSERT INTO b VALUES (1, 'a', 5), (1, 'a', 5), (NULL, NULL, NULL);
-- after
DELETE FROM a;
INSERT INTO a VALUES (2);
UPDATE b SET f = 2 LIMIT 1;
DELETE FROM b WHERE f = 5;
