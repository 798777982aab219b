"""Where calls come from by themselves: the platforms' APIs, folders and the webhook.

    platforms + paging + client -> pulling |
                                    folder | -> run -> import_calls
                        senders -> webhook |

`syncing` and `webhook` are the ways in, `background` syncs beside the dashboard, and `health` says how each source is.
"""
