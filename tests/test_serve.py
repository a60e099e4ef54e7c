def test_the_owner_stays_signed_in_when_the_server_restarts(real_server):
    real_server.python("Group.with_cast('Friday')")
    owner = real_server.start().owner()
    real_server.restart()
    status, page = owner.get("/campaigns/")
    assert status == 200
    assert "Friday" in page
